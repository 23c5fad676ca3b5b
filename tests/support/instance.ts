import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll } from "vitest";
import { ensureAdminToken } from "@/lib/server/auth/admin-token";
import { apiListener } from "@/lib/server/http/api";
import { listen } from "@/lib/server/http/listen";
import { startJobs } from "@/lib/server/jobs/start";
import { readConfig } from "@/lib/server/runtime/config";
import { openRuntime } from "@/lib/server/runtime/open";
import { makeClient } from "./client";
import { copyDatabase } from "./migrated-database";
import { startPostgres } from "./postgres";
import { startS3 } from "./s3";

const bin = path.join(import.meta.dirname, "../../bin/goldstep.mjs");

/** Gives what makes a place for data, with its settings. All are removed after the file's tests. */
export function withPlaces() {
  const undo = [];
  afterAll(async () => {
    for (const step of undo.reverse()) await step();
  });
  return async ({ postgres = false, s3 = false, migrated = false, settings = {} } = {}) => {
    const dataDir = await mkdtemp(path.join(tmpdir(), "goldstep-place-"));
    const [database, store] = await Promise.all([
      postgres ? startPostgres() : undefined,
      s3 ? startS3() : undefined,
      migrated && copyDatabase(dataDir),
    ]);
    undo.push(() =>
      Promise.all([database?.stop(), store?.stop(), rm(dataDir, { recursive: true, force: true })]),
    );
    return placeAt(dataDir, { DATABASE_URL: database?.url ?? "", ...store?.env, ...settings });
  };
}

export function placeAt(dataDir, settings = {}) {
  const env = { DATABASE_URL: "", GOLDSTEP_LOG_LEVEL: "error", ...settings };
  return { dataDir, env, config: readConfig(env, dataDir) };
}

/** Serves the place's API from this process while `work` runs, as `goldstep serve` would but for the pages. */
export async function serving({ config, dataDir }, work) {
  const runtime = await openRuntime(config);
  const listener = await listen("127.0.0.1", 0);
  try {
    const admin = makeClient(fetch, listener.url, await ensureAdminToken());
    await startJobs();
    listener.answerWith(apiListener(config));
    await writeFile(path.join(dataDir, "url"), listener.url);
    return await work(admin, runtime);
  } finally {
    await listener.close(0);
    await runtime.close();
  }
}

/** Runs the real command on the place. Optimizing its WebAssembly would cost more than it saves in so short a life. */
export const goldstep = ({ dataDir, env }, ...args) =>
  new Promise<{ code; stdout; stderr }>((resolve) =>
    execFile(
      process.execPath,
      ["--liftoff-only", bin, ...args, "--data", dataDir],
      { env: { ...process.env, ...env } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
