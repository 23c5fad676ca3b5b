import { writeFile } from "node:fs/promises";
import path from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";

interface Options {
  port: number;
  host: string;
  data: string;
  dev?: boolean;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("A port is a number up to 65535.");
  return Number(text);
}

async function serve({ port, host, data, dev = false }: Options): Promise<void> {
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production" });
  // Loaded here so that the other commands start without Next or a database.
  const { startServer } = await import("@/lib/server/runtime/start-server");
  const { url, dataDir, setupUrl, stop } = await startServer({ port, host, data, dev });
  await writeFile(path.join(dataDir, "url"), `${url}\n`);

  const setup = setupUrl ? `\nCreate the first admin with this one-time link:\n\n  ${setupUrl}\n` : "";
  console.log(`\nGoldstep is running at ${url}\nIts data is in ${dataDir}\n${setup}`);

  for (const signal of ["SIGINT", "SIGTERM"])
    process.once(signal, () => void stop().finally(() => process.exit()));
}

export const serveCommand = new Command("serve")
  .description("migrate the database and serve the app")
  .addOption(
    new Option("--port <number>", "the port to listen on").env("PORT").default(3000).argParser(parsePort),
  )
  .addOption(
    new Option("--host <address>", "the address to listen on").env("GOLDSTEP_HOST").default("127.0.0.1"),
  )
  .addOption(new Option("--data <folder>", "where the data is kept").env("GOLDSTEP_DATA").default("data"))
  .addOption(new Option("--dev", "reload pages as their source changes").hideHelp())
  .action(serve);
