import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { type EnvironmentRoute, protocol } from "@/lib/domain/environment/protocol";
import { Tab } from "../browser";
import { Refusal } from "../refusal";
import { type Player, playersOf } from "./player";
import { type Routes, routesOf } from "./routes";

export interface Environment {
  url: string;
  /** Shares its browser, and what that has seen. */
  player: Player;
  close(): Promise<void>;
}

async function answer(routes: Routes, request: IncomingMessage): Promise<[status: number, body: object]> {
  const route = request.url?.slice(1) as EnvironmentRoute;
  if (request.method !== "POST" || !Object.hasOwn(protocol, route))
    return [404, { error: `Goldstep's demo environment. POST to /${Object.keys(protocol).join(", /")}.` }];
  const input = protocol[route].request.safeParse(await json(request).catch(() => undefined));
  if (!input.success) return [400, { error: z.prettifyError(input.error) }];
  try {
    return [200, await routes[route](input.data as never)];
  } catch (error) {
    return [error instanceof Refusal ? 422 : 500, { error: (error as Error).message }];
  }
}

/** Serves the protocol to this machine alone. Port 0 takes a free one. It is quicker without screenshots. */
export async function startEnvironment({ port = 0, screenshots = true } = {}): Promise<Environment> {
  const tab = await Tab.open();
  const players = playersOf(tab);
  const routes = routesOf(players, screenshots);
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(routes, request);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  async function close(): Promise<void> {
    server.close().closeAllConnections();
    await tab.close();
  }
  await once(server.listen(port, "127.0.0.1"), "listening").catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, player: players.remembering, close };
}
