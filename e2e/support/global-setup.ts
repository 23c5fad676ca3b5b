import { startServer } from "../../tests/support/server-process";

/** One production server for every spec, unless E2E_URL and E2E_DATA name one that is running. */
export default async function setup() {
  if (process.env.E2E_URL) return;
  const server = await startServer();
  Object.assign(process.env, { E2E_URL: server.url, E2E_DATA: server.dataDir });
  return server.stop;
}
