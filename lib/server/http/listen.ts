import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server } from "node:http";
import next from "next";
import { letPass } from "../jobs/give-way";
import type { Config } from "../runtime/config";
import { CLIENT_ADDRESS_HEADER } from "./origin";

const LABELING = /^\/api\/v1\/(passes\/|projects\/[^/]+\/claims)/;

function clientAddress({ headers, socket }: IncomingMessage, { trustProxy }: Config): string {
  // Only the last entry is the proxy's own word; a client can write the others.
  const forwarded = trustProxy
    ? String(headers["x-forwarded-for"] ?? "")
        .split(",")
        .at(-1)
        ?.trim()
    : undefined;
  return forwarded || (socket.remoteAddress ?? "unknown");
}

export interface Listener {
  server: Server;
  port: number;
  /** Starts answering with the web app. Until then, every request is told to try again. */
  serveApp(dev: boolean): Promise<void>;
}

/** Takes the port first, so that a port in use is reported before anything slow. */
export async function listen(config: Config, host: string, wantedPort: number): Promise<Listener> {
  let answer: RequestListener = (_, response) =>
    response.writeHead(503, { "retry-after": "1" }).end("Goldstep is starting.");
  // No time limit on a request: an upload may be gigabytes over a slow line.
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 65_000 }, (request, response) =>
    answer(request, response),
  );
  await once(server.listen(wantedPort, host), "listening");
  const { port } = server.address() as { port: number };

  async function serveApp(dev: boolean): Promise<void> {
    // next-auth takes its address from the request unless it is told one.
    Object.assign(
      process.env,
      config.publicUrl ? { NEXTAUTH_URL: config.publicUrl } : { AUTH_TRUST_HOST: "true" },
    );
    process.env.NEXT_TELEMETRY_DISABLED = "1";
    const app = next({ dev, dir: config.root, hostname: host, port, httpServer: server });
    await app.prepare();
    const handle = app.getRequestHandler();
    answer = (request, response) => {
      request.headers[CLIENT_ADDRESS_HEADER] = clientAddress(request, config);
      if (LABELING.test(request.url ?? "")) letPass(response);
      void handle(request, response);
    };
  }
  return { server, port, serveApp };
}
