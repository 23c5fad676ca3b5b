import { createSetupLink } from "../accounts/setup-link";
import { ensureAdminToken } from "../auth/admin-token";
import { listen } from "../http/listen";
import { startJobs } from "../jobs/start";
import { readConfig } from "./config";
import { openRuntime } from "./open";

export interface RunningServer {
  url: string;
  dataDir: string;
  /** Null once there is an admin. */
  setupUrl: string | null;
  stop(): Promise<void>;
}

export async function startServer(options: {
  host: string;
  port: number;
  data: string;
  dev: boolean;
}): Promise<RunningServer> {
  const config = readConfig(process.env, options.data);
  const { server, port, serveApp } = await listen(config, options.host, options.port).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === "EADDRINUSE"
        ? new Error(`Port ${options.port} is in use. Choose another with --port.`)
        : error;
    },
  );
  const opened = await openRuntime(config);
  await ensureAdminToken();
  const setupPath = await createSetupLink();
  await startJobs();
  await serveApp(options.dev);

  const host =
    { "0.0.0.0": "127.0.0.1", "::": "[::1]" }[options.host] ??
    (options.host.includes(":") ? `[${options.host}]` : options.host);
  const url = `http://${host}:${port}`;
  return {
    url,
    dataDir: config.dataDir,
    setupUrl: setupPath && (config.publicUrl ?? url) + setupPath,
    async stop() {
      // Requests under way get a few seconds to finish.
      setTimeout(() => server.closeAllConnections(), 5000).unref();
      await new Promise((done) => server.close(done));
      await opened.close();
    },
  };
}
