import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { request } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { inTurn } from "@/lib/server/db/turns";
import { postgres } from "@/lib/server/db/postgres";
import { makeClient } from "../support/client";
import { lines } from "../support/files";
import { gateTo } from "../support/gate";
import { hasPostgres, startPostgres } from "../support/postgres";
import { makeProject } from "../support/project";
import { textRun } from "../support/runs";
import { startService } from "../support/service";
import pg from "pg";

const PATIENT = { timeout: 60_000, interval: 50 };

describe.skipIf(!hasPostgres)("a server and a worker on one PostgreSQL", () => {
  let folder, database, gate, env, server, worker, admin, slug;

  beforeAll(async () => {
    folder = await mkdtemp(path.join(tmpdir(), "goldstep-processes-"));
    database = await startPostgres();
    gate = await gateTo(database.url);
    env = { DATABASE_URL: gate.url, GOLDSTEP_DATABASE_POOL: "2", GOLDSTEP_DATABASE_TIMEOUT_SECONDS: "5" };
    server = await startService(["serve", "--no-jobs"], folder, env);
    admin = makeClient(fetch, server.url, await server.token());
    ({ slug } = await makeProject(admin, { team: [] }));
  });

  afterAll(async () => {
    await Promise.all([server?.kill(), worker?.kill()]);
    gate?.close();
    await database?.stop();
    await rm(folder, { recursive: true, force: true });
  });

  const health = async ({ url }) => (await fetch(`${url}/api/v1/health`)).status;
  const untilDone = ({ id }) =>
    vi.waitFor(async () => expect((await admin.get(`/imports/${id}`)).status).toBe("done"), PATIENT);

  test("a worker does not start without the database, or without the servers' files", async () => {
    const elsewhere = path.join(folder, "elsewhere");
    await expect(startService(["worker"], elsewhere, {})).rejects.toThrow("A worker needs DATABASE_URL");
    await expect(startService(["worker"], elsewhere, env)).rejects.toThrow("Set GOLDSTEP_STORAGE_URL");
  });

  test("a database that cannot be opened is named by its setting, without its password", async () => {
    const { host } = new URL(database.url);
    for (const url of [
      `postgresql://nobody:hunter2@${host}/none`,
      `postgresql://nobody:hunter2#@${host}/none`,
    ]) {
      const driver = postgres(url, undefined);
      const { message } = await driver.inTransaction(async () => {}).catch((error) => error);
      await driver.close();
      expect(message).toMatch(/DATABASE_URL names: .*(nobody|percent-encoded)/);
      expect(message).not.toContain("hunter2");
    }
  });

  test("work that takes turns waits for another process's lock", async () => {
    const other = new pg.Client(database.url);
    await other.connect();
    await other.query("SELECT pg_advisory_lock(hashtextextended('turn', 0))");
    const work = vi.fn(async () => "done");
    const turn = inTurn(database.url, "turn", work);
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`;
    await vi.waitFor(async () => expect((await other.query(waiting)).rowCount).toBe(1), PATIENT);
    expect(work).not.toHaveBeenCalled();
    await other.end();
    expect(await turn).toBe("done");
  });

  test("an import waits for a worker, which answers for its health and nothing else", async () => {
    const job = await admin.post(`/projects/${slug}/imports?name=a.jsonl`, lines(textRun("a")));
    const starting = startService(["worker"], folder, env);
    expect((await admin.get(`/imports/${job.id}`)).status).toBe("queued");
    worker = await starting;
    await untilDone(job);
    expect(await health(worker)).toBe(200);
    expect((await makeClient(fetch, worker.url, admin.token).attempt("GET", "/me")).status).toBe(404);
  });

  test.each(["mute", "shut"])(
    "with the database %s, requests get a 503, and both carry on after",
    async (how) => {
      await admin.get("/me");
      gate[how]();
      const answers = await Promise.all([
        admin.attempt("GET", "/me"),
        admin.attempt("PATCH", `/projects/${slug}`, { name: "Renamed" }),
        admin.attempt("GET", "/health"),
      ]);
      for (const { status, headers, body } of answers)
        expect([status, headers.get("retry-after"), body.code]).toEqual([503, "2", "database-unavailable"]);
      expect(await health(worker)).toBe(503);

      gate.open();
      for (const each of [server, worker])
        await vi.waitFor(async () => expect(await health(each)).toBe(200), PATIENT);
      await untilDone(await admin.post(`/projects/${slug}/imports?name=b.jsonl`, lines(textRun(how))));
    },
  );

  test("on SIGTERM health turns 503, idle connections close, and a request under way finishes", async () => {
    const idle = connect(Number(new URL(server.url).port), "127.0.0.1");
    idle.write("GET /api/v1/health HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");
    await once(idle, "data");
    const upload = request(`${server.url}/api/v1/projects/${slug}/imports?name=c.jsonl`, {
      method: "POST",
      headers: { authorization: `Bearer ${admin.token}`, expect: "100-continue" },
    });
    await once(upload, "continue");

    const exited = server.kill("SIGTERM");
    await once(idle.resume(), "close");
    // On a new connection: fetch could pick one of its idle ones, which the server is closing too.
    const [refusal] = await once(request(`${server.url}/api/v1/health`, { agent: false }).end(), "response");
    expect(refusal.resume().statusCode).toBe(503);
    const [response] = await once(upload.end(lines(textRun("c"))), "response");
    expect(await json(response)).toMatchObject({ name: "c.jsonl", status: "queued" });
    expect([await exited, await worker.kill("SIGTERM")]).toEqual([0, 0]);
  });
});
