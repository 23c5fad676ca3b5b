import { randomUUID } from "node:crypto";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import pg from "pg";
import { afterAll, beforeAll, inject } from "vitest";
import { ensureAdminToken } from "@/lib/server/auth/admin-token";
import { handle } from "@/lib/server/http/handle";
import { startJobs } from "@/lib/server/jobs/start";
import { readConfig } from "@/lib/server/runtime/config";
import { openRuntime } from "@/lib/server/runtime/open";
import { makeClient } from "../support/client";

async function onServer(statement) {
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/**
 * Gives the test file a server of its own, called in-process. It runs on the embedded
 * database, or on a new database of the PostgreSQL server that TEST_DATABASE_URL names.
 */
export function withServer(settings = {}) {
  const server = { admin: null, runtime: null };
  const database = `goldstep_test_${randomUUID().replaceAll("-", "")}`;
  let dataDir;

  beforeAll(async () => {
    dataDir = await mkdtemp(path.join(tmpdir(), "goldstep-test-"));
    let DATABASE_URL;
    if (process.env.TEST_DATABASE_URL) {
      await onServer(`CREATE DATABASE ${database}`);
      DATABASE_URL = Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: database }).href;
    } else {
      await cp(inject("emptyDatabase"), path.join(dataDir, "database"), { recursive: true });
    }
    server.runtime = await openRuntime(
      readConfig({ DATABASE_URL, GOLDSTEP_LOG_LEVEL: "warn", ...settings }, dataDir),
    );
    await startJobs();
    server.admin = makeClient(handle, "http://goldstep.test", await ensureAdminToken());
  });

  afterAll(async () => {
    await server.runtime?.close();
    if (process.env.TEST_DATABASE_URL) await onServer(`DROP DATABASE ${database} WITH (FORCE)`);
    await rm(dataDir, { recursive: true, force: true });
  });

  return server;
}

/** Makes the pass's lease or deadline run out now. */
export async function runOut({ runtime }, pass) {
  await runtime.db.pass.update({ where: { id: pass.id }, data: { dueAt: new Date(Date.now() - 1000) } });
}
