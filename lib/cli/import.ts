import { setTimeout } from "node:timers/promises";
import { Command, Option } from "commander";
import { api, ApiError, apiUrl, errorOf } from "@/lib/client/api";
import { describeImport, isFinished } from "@/lib/client/import-result";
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
import { clearProgress, say, showProgress } from "./terminal";

interface Options extends ConnectionOptions {
  format?: string;
  json?: boolean;
}

const POLL_MS = 200;
const RESTART_PATIENCE_MS = 60_000;
/** Every problem is printed; of the lesser notices, this many each. */
const LISTED = 20;

async function upload(
  { origin, token }: Connection,
  parcel: Parcel,
  { project, format }: Options,
): Promise<ImportView> {
  async function* body(): AsyncGenerator<Uint8Array> {
    let sent = 0;
    for await (const chunk of parcel.read()) {
      showProgress("Uploading", (sent += chunk.length) / parcel.bytes);
      yield chunk;
    }
  }
  const { name, only } = parcel;
  const response = await fetch(
    origin + apiUrl("POST /projects/{slug}/imports", { slug: project, name, format, only }),
    {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/octet-stream" },
      body: body(),
      duplex: "half",
      // To be able to follow a redirect, fetch would keep the whole body in memory.
      redirect: "error",
      window: null,
    } as unknown as RequestInit,
  );
  if (!response.ok) throw await errorOf(response);
  return (await response.json()) as ImportView;
}

/** Waits through a restart of the server, which carries the import on. */
async function finished(server: Connection, started: ImportView): Promise<ImportView> {
  let current = started;
  for (let heard = Date.now(); !isFinished(current);) {
    showProgress("Importing", current.progress);
    await setTimeout(POLL_MS);
    try {
      current = await api("GET /imports/{id}", { id: started.id }, server);
      heard = Date.now();
    } catch (error) {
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
  for (let after: number | null = total > 0 ? 0 : null; after !== null;) {
    const input: { id: string; after: number } = { id, after };
    const page = await api(
      "GET /imports/{id}/notices",
      { ...input, kind, limit: all ? 1000 : LISTED },
      server,
    );
    for (const { file, line, cause } of page.notices)
      say(`${line === null ? file : `${file}:${line}`}: ${all ? "error" : kind}: ${cause}`);
    printed += page.notices.length;
    after = all ? page.next : null;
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

  const result = await finished(server, await upload(server, parcel, options));
  const { skipped, warnings, problems } = result.summary;
  await printNotices(server, result.id, "skipped", skipped);
  await printNotices(server, result.id, "warning", warnings);
  await printNotices(server, result.id, "problem", problems);
  if (result.error) say(result.error);
  console.log(options.json ? JSON.stringify(result) : describeImport(result.summary).join(" "));
  if (result.error || problems > 0) process.exitCode = 1;
}

export const importCommand: Command = withConnectionOptions(new Command("import"))
  .description("send a file, folder or zip of runs to a project, and wait for the result")
  .argument("<path>", "a file, folder or zip")
  .addOption(new Option("--format <format>", "read it as this format").choices(importers.map(({ id }) => id)))
  .option("--json", "print the result as JSON")
  .action((path: string, options: Options) =>
    connected(options, (server) => runImport(server, path, options)),
  );
