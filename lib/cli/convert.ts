import { pipeline } from "node:stream/promises";
import { Command, Option } from "commander";
import { readLimits } from "@/lib/domain/limits";
import { importers } from "@/lib/formats/importers/registry";
import { readImport } from "@/lib/formats/read-import";
import { imageFetcher } from "@/lib/formats/remote/fetcher";
import { readRemoteSettings } from "@/lib/formats/remote/settings";
import { parseSource } from "@/lib/formats/remote/sources";
import { withRunsArgument } from "./runs-argument";
import { say } from "./terminal";

interface Options {
  format?: string;
  allowImages?: string[];
}

const LISTED_SKIPS = 20;

async function* convert(path: string, { format, allowImages = [] }: Options): AsyncGenerator<string> {
  const counts = { run: 0, problem: 0, skipped: 0 };
  const items = readImport(path, {
    limits: readLimits(process.env),
    format,
    fetchImage: imageFetcher({
      sources: allowImages.map(parseSource),
      settings: readRemoteSettings(process.env),
      howToAllow: (root) => `To fetch it, add --allow-images ${root}`,
    }),
    putImage: async ({ mime, bytes }) => `data:${mime};base64,${bytes.toString("base64")}`,
  });
  for await (const item of items) {
    counts[item.kind]++;
    if (item.kind === "skipped") {
      if (counts.skipped <= LISTED_SKIPS) say(`${item.file}: skipped: ${item.reason}`);
      continue;
    }
    const place = item.line === undefined ? item.file : `${item.file}:${item.line}`;
    if (item.kind === "problem") {
      process.exitCode = 1;
      say(`${place}: error: ${item.cause}`);
      continue;
    }
    for (const warning of item.warnings) say(`${place}: warning: ${warning}`);
    yield `${JSON.stringify({ ...item.trajectory, labels: item.labels })}\n`;
  }
  if (counts.problem + counts.skipped > 0) {
    say(`Runs: ${counts.run}. Errors: ${counts.problem}. Files skipped: ${counts.skipped}.`);
  }
}

export const convertCommand: Command = withRunsArgument(new Command("convert"))
  .description("print a file, folder or zip of runs as Trajectory JSON, one run a line")
  .addOption(new Option("--format <format>", "read it as this format").choices(importers.map(({ id }) => id)))
  .option(
    "--allow-images <prefix>",
    "fetch images from this origin or s3://bucket, with or without a path; may be repeated",
    (prefix: string, earlier: string[] = []) => [...earlier, prefix],
  )
  .action(async (path: string, options: Options) => {
    try {
      await pipeline(convert(path, options), process.stdout, { end: false });
    } catch (error) {
      // The reader, such as `head`, has all that it wants.
      if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
    }
  });
