import { basename } from "node:path";
import { Command } from "commander";
import { upload } from "@/lib/client/transfer";
import { contentsOf, describeUpload, nameFromFile } from "@/lib/client/upload-report";
import { PREDICTION_BYTES, PROBLEM_TITLES, TOO_LARGE } from "@/lib/domain/signals/problems";
import { count } from "@/lib/domain/wording";
import { connected, type Connection, type ConnectionOptions, withConnectionOptions } from "./connection";
import { allSignals, readUpload } from "./signals";
import { say } from "./terminal";

interface Options extends ConnectionOptions {
  name?: string;
  json?: boolean;
}

async function send(server: Connection, file: string, options: Options): Promise<void> {
  const { project: slug, name = nameFromFile(basename(file)), json } = options;
  const body = await readUpload(server, slug, file, PREDICTION_BYTES, TOO_LARGE);
  const report = await upload("POST /projects/{slug}/predictions", { slug, name }, body, server);
  for (const { kind, count, first } of report.problems) {
    for (const { line, cause } of first) say(`${file}:${line}: ${kind}: ${cause}`);
    if (count > first.length) say(`${PROBLEM_TITLES[kind]}: ${count - first.length} more.`);
  }
  console.log(json ? JSON.stringify(report) : `${report.signal.name}: ${describeUpload(report)}`);
  // A judge that retries writes a run twice, and nothing is lost by it.
  if (report.problems.some(({ kind }) => kind !== "repeat")) process.exitCode = 1;
}

async function list(server: Connection, { project: slug, json }: Options): Promise<void> {
  const signals = await allSignals(server, slug);
  if (json) return console.log(JSON.stringify(signals));
  if (signals.length === 0) say("This project has no signals.");
  for (const signal of signals) {
    const { name, kind, runs, failed } = signal;
    console.log(
      [name, kind, count(runs, "run"), `${failed} failed`, contentsOf(signal).join(", ")].join("\t"),
    );
  }
}

export const predictionsCommand: Command = new Command("predictions")
  .description("upload and list what judges and reward models say of a project's runs")
  .addCommand(
    withConnectionOptions(new Command("upload"))
      .description("store a file of predictions as a signal, or add it to one")
      .argument("<file>", "JSON Lines or a JSON array")
      .option("--name <name>", "the signal's name (default: the file's)")
      .option("--json", "print the report as JSON")
      .action((file: string, options: Options) =>
        connected(options, (server) => send(server, file, options)),
      ),
  )
  .addCommand(
    withConnectionOptions(new Command("list"))
      .description("print each signal's name, kind, runs, failures and contents")
      .option("--json", "print them as JSON")
      .action((options: Options) => connected(options, (server) => list(server, options))),
  );
