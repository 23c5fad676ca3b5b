import { createWriteStream, existsSync, rmSync, statSync } from "node:fs";
import { rename } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { Command, Option } from "commander";
import { apiUrl, errorOf } from "@/lib/client/api";
import { counted } from "@/lib/client/import-result";
import { exporters } from "@/lib/formats/exporters/registry";
import { connected, type Connection, type ConnectionOptions, withConnectionOptions } from "./connection";
import { say } from "./terminal";

interface Options extends ConnectionOptions {
  format: string;
  out?: string;
}

type Body = AsyncIterable<Uint8Array>;

/** The file appears whole or not at all, and an earlier one stays until then. */
async function save(body: Body, out: string): Promise<void> {
  // Renaming over a pipe or a device would replace it.
  if (existsSync(out) && !statSync(out).isFile()) return pipeline(body, createWriteStream(out));
  const partial = `${out}.${process.pid}.partial`;
  process.once("exit", () => rmSync(partial, { force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  await pipeline(body, createWriteStream(partial));
  await rename(partial, out);
}

async function print(body: Body): Promise<void> {
  try {
    await pipeline(body, process.stdout, { end: false });
  } catch (error) {
    // The reader, such as `head`, has all that it wants.
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}

async function runExport({ origin, token }: Connection, { project, format, out }: Options): Promise<void> {
  if (out && !existsSync(dirname(out))) throw new Error(`There is no folder ${dirname(out)}.`);
  if (out && statSync(out, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${out} is a folder. Name a file, such as gold.jsonl or gold.zip.`);

  const zip = /\.zip$/i.test(out ?? "");
  const response = await fetch(
    origin + apiUrl("GET /projects/{slug}/export", { slug: project, format, zip }),
    {
      headers: { authorization: `Bearer ${token}` },
    },
  );
  if (!response.ok || !response.body) throw await errorOf(response);
  if (!response.headers.has("goldstep-tasks"))
    throw new Error(`${origin} did not answer with an export. Is Goldstep running there?`);
  await (out ? save(response.body, out) : print(response.body));

  const tasks = Number(response.headers.get("goldstep-tasks"));
  const withheld = Number(response.headers.get("goldstep-withheld"));
  say(`Exported ${counted(tasks, "gold task")}${out ? ` to ${out}` : ""}.`);
  if (withheld > 0)
    say(`Withheld ${counted(withheld, "task")}, since you hold an open blind pass on the task or its goal.`);
}

export const exportCommand: Command = withConnectionOptions(new Command("export"))
  .description("write a project's gold set")
  .addOption(
    new Option("--format <format>", "the format to write")
      .choices(exporters.map(({ id }) => id))
      .default("goldstep"),
  )
  .option("--out <path>", "a file, instead of standard output; a .zip holds the images as files")
  .action((options: Options) => connected(options, (server) => runExport(server, options)));
