import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { render } from "./pages";
import { apply, type State } from "./state";

export interface Site {
  url: string;
  /** Set it, and reload, to put the site anywhere. */
  state: State;
  close(): void;
}

/** Serves one visitor, on a free port of this machine. */
export async function startSite(state: State): Promise<Site> {
  const css = await readFile(new URL("site.css", import.meta.url));

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    if (request.url === "/site.css")
      return response
        .writeHead(200, { "content-type": "text/css", "cache-control": "max-age=3600" })
        .end(css);
    if (request.method === "POST") {
      const form = new URLSearchParams(await text(request));
      site.state = apply(site.state, form.get("control") ?? "", form.get("text") ?? "");
    }
    const page = render(site.state);
    return response
      .writeHead(site.state.page === "broken" ? 502 : 200, { "content-type": "text/html" })
      .end(page);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error) =>
      response.writeHead(400, { "content-type": "text/plain" }).end(String(error)),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site: Site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    state,
    close: () => server.close(),
  };
  return site;
}
