import { setTimeout } from "node:timers/promises";
import { Command, Option } from "commander";
import { api, ApiError } from "@/lib/client/api";
import { describeImport, isBusy } from "@/lib/client/import-result";
import { pagesOf, upload } from "@/lib/client/transfer";
import type { ImportNotice, ImportView } from "@/lib/contracts/imports";
import { DEFAULT_LIMITS, LimitError } from "@/lib/domain/limits";
import { importers } from "@/lib/formats/importers/registry";
import {
  connected,
  type Connection,
  type ConnectionOptions,
  isNetworkError,
  withConnectionOptions,
} from "./connection";
import { pack, type Parcel } from "./pack";
import { withRunsArgument } from "./runs-argument";
import { clearProgress, say, showProgress } from "./terminal";

interface Options extends ConnectionOptions {
  format?: string;
  json?: boolean;
}

const POLL_MS = 200;
const RESTART_PATIENCE_MS = 60_000;
const CANCEL_MS = 10_000;
/** Every problem is printed; of the lesser notices, this many each. */
const LISTED = 20;

function sendParcel(server: Connection, parcel: Parcel, { project, format }: Options): Promise<ImportView> {
  async function* body(): AsyncGenerator<Uint8Array> {
    let sent = 0;
    for await (const chunk of parcel.read()) {
      showProgress("Uploading", (sent += chunk.length) / parcel.bytes);
      yield chunk;
    }
  }
  const { name, only } = parcel;
  return upload("POST /projects/{slug}/imports", { slug: project, name, format, only }, body(), server);
}

async function cancel(server: Connection, id: string): Promise<ImportView> {
  say("Cancelling the import.");
  try {
    return await api(
      "POST /imports/{id}/cancel",
      { id },
      { ...server, signal: AbortSignal.timeout(CANCEL_MS) },
    );
  } catch (cause) {
    throw new Error(
      "The server did not confirm, so the import may carry on. Cancel it on the project's import page.",
      { cause },
    );
  }
}

/** Waits through a restart of the server, which carries the import on. Ctrl-C cancels it. */
async function finished(server: Connection, started: ImportView, signal: AbortSignal): Promise<ImportView> {
  let current = started;
  for (let heard = Date.now(); isBusy(current);) {
    showProgress("Importing", current.progress);
    try {
      await setTimeout(POLL_MS, undefined, { signal });
      current = await api("GET /imports/{id}", { id: started.id }, { ...server, signal });
      heard = Date.now();
    } catch (error) {
      if (signal.aborted) return cancel(server, started.id);
      const away = isNetworkError(error) || (error instanceof ApiError && error.problem.status >= 500);
      if (!away) throw error;
      if (Date.now() - heard > RESTART_PATIENCE_MS)
        throw new Error(
          "The server stopped answering. It has the upload, and carries the import on when it is back.",
        );
    }
  }
  clearProgress();
  return current;
}

async function printNotices(
  server: Connection,
  id: string,
  kind: ImportNotice["kind"],
  total: number,
): Promise<void> {
  const all = kind === "problem";
  let printed = 0;
  const input = { id, kind, limit: all ? 1000 : LISTED };
  for await (const { notices } of total > 0 ? pagesOf("GET /imports/{id}/notices", input, server) : []) {
    for (const { file, line, cause } of notices)
      say(`${line === null ? file : `${file}:${line}`}: ${all ? "error" : kind}: ${cause}`);
    printed += notices.length;
    if (!all) break;
  }
  if (total > printed)
    say(`And ${total - printed} more${all ? "" : ", which the project's import page lists"}.`);
}

async function runImport(server: Connection, path: string, options: Options): Promise<void> {
  // Asked first, so that a wrong token, project or size costs no upload.
  const { uploadBytes } = await api(
    "GET /projects/{slug}/imports",
    { slug: options.project, limit: 0 },
    server,
  );
  const parcel = await pack(path, options.format);
  if (parcel.bytes > uploadBytes) throw new LimitError("uploadBytes", { ...DEFAULT_LIMITS, uploadBytes });

  // Until the upload is in, Ctrl-C just ends the command, and the server keeps nothing.
  const started = await sendParcel(server, parcel, options);
  const interruption = new AbortController();
  // Not `once`: under npx the signal comes twice.
  const interrupt = (): void => interruption.abort();
  process.on("SIGINT", interrupt);
  const result = await finished(server, started, interruption.signal).finally(() =>
    process.off("SIGINT", interrupt),
  );
  const { skipped, warnings, problems } = result.summary;
  await printNotices(server, result.id, "skipped", skipped);
  await printNotices(server, result.id, "warning", warnings);
  await printNotices(server, result.id, "problem", problems);
  if (result.error) say(result.error);
  console.log(options.json ? JSON.stringify(result) : describeImport(result).join(" "));
  if (result.status === "cancelled" && result.summary.added > 0)
    say(`Import again to add the rest, or undo it at ${server.origin}/projects/${options.project}/import.`);
  if (result.status !== "done" || problems > 0) process.exitCode = interruption.signal.aborted ? 130 : 1;
}

export const importCommand: Command = withConnectionOptions(withRunsArgument(new Command("import")))
  .description("send a file, folder or zip of runs to a project, and wait for the result")
  .addOption(new Option("--format <format>", "read it as this format").choices(importers.map(({ id }) => id)))
  .option("--json", "print the result as JSON")
  .action((path: string, options: Options) =>
    connected(options, (server) => runImport(server, path, options)),
  );
