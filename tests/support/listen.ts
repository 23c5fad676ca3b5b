import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";

/** Serves on a free loopback port, without keeping the process alive. */
export async function listen(server: Server): Promise<{ origin: string; close(): Promise<void> }> {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
