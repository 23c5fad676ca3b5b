import pg from "pg";
import { describe, expect, test, vi } from "vitest";
import { complete, edit, makeProject, toEdits } from "../support/project";
import { ternaryCells, textRun } from "../support/runs";
import { runOut, withServer } from "./harness";

const server = withServer();
const runs = (count, steps = 3) => Array.from({ length: count }, (_, n) => textRun(`run-${n}`, steps));
const clean = ternaryCells([1, 1, 1]);
const stateOf = async ({ taskId }) => (await server.admin.get(`/tasks/${taskId}`)).state;
const whyEmpty = async (project, person, role) => {
  const { status, headers } = await person.attempt("POST", `/projects/${project.slug}/claims`, { role });
  const { queues } = await person.get(`/projects/${project.slug}/queues`);
  expect([status, headers.get("goldstep-queue")]).toEqual([
    204,
    queues.find((queue) => queue.role === role).emptyBecause,
  ]);
  return headers.get("goldstep-queue");
};

describe("claiming", () => {
  test("20 people claim at once: every task has one holder", async () => {
    const project = await makeProject(server.admin, { runs: runs(15), team: [] });
    const people = await Promise.all(Array.from({ length: 20 }, () => project.add(["annotator"])));
    const passes = (await Promise.all(people.map((person) => project.claim(person, "annotator")))).filter(
      Boolean,
    );
    expect(passes).toHaveLength(15);
    expect(new Set(passes.map(({ taskId }) => taskId)).size).toBe(15);
  });

  test("one person's claims, even at once, give the same pass until it is done", async () => {
    const project = await makeProject(server.admin, { runs: runs(3), team: ["annotator"] });
    const passes = await Promise.all([1, 2, 3].map(() => project.claim(project.annotator, "annotator")));
    expect(passes).toMatchObject(Array(3).fill({ id: passes[0].id, trajectoryId: "run-0", stepCount: 3 }));
    await complete(project.annotator, passes[0], clean);
    expect((await project.claim(project.annotator, "annotator")).trajectoryId).toBe("run-1");
  });

  test("one task can be reserved ahead, and a reservation that lapses binds nobody", async () => {
    const project = await makeProject(server.admin, { runs: runs(2), team: [] });
    const [first, second] = [await project.add(["annotator", "reviewer"]), await project.add(["annotator"])];
    const current = await project.claim(first, "annotator");
    const ahead = await project.claim(first, "annotator", { ahead: true });
    expect(ahead).toMatchObject({ trajectoryId: "run-1", status: "reserved" });
    expect((await project.claim(first, "annotator", { ahead: true, after: current.id })).id).toBe(ahead.id);
    expect(await whyEmpty(project, second, "annotator")).toBe("held-by-others");

    await runOut(server, ahead);
    await complete(second, await project.claim(second, "annotator"), clean);
    expect((await project.claim(first, "reviewer")).taskId).toBe(ahead.taskId);
  });

  test("an empty queue says why", async () => {
    const project = await makeProject(server.admin, { runs: runs(1), team: ["annotator"] });
    const both = await project.add(["annotator", "reviewer"]);
    expect(await whyEmpty(project, both, "reviewer")).toBe("upstream");
    const pass = await project.claim(both, "annotator");
    expect(await whyEmpty(project, project.annotator, "annotator")).toBe("held-by-others");
    await complete(both, pass, clean);
    expect(await whyEmpty(project, both, "reviewer")).toBe("not-eligible");
    expect(await whyEmpty(project, project.annotator, "annotator")).toBe("none-left");
    expect((await server.admin.get(`/projects/${project.slug}/inbox`)).items).toMatchObject([
      { kind: "stuck", task: { id: pass.taskId } },
    ]);
  });

  // The embedded database runs one transaction at a time, so no claim there meets a lock.
  test.runIf(process.env.TEST_DATABASE_URL)(
    "a claim tries again for a task that a report has locked",
    async () => {
      const project = await makeProject(server.admin, { runs: runs(1), team: ["annotator"] });
      const { db } = server.runtime;
      const report = new pg.Client(server.runtime.config.databaseUrl);
      await report.connect();
      await report.query('BEGIN; SELECT FROM "Task" FOR SHARE');
      const { status, headers } = await project.annotator.attempt(
        "POST",
        `/projects/${project.slug}/claims`,
        { role: "annotator" },
      );
      expect([status, headers.get("goldstep-queue")]).toEqual([204, "held-by-others"]);

      // The report ends only once a try has come back with nothing.
      const transaction = db.$transaction.bind(db);
      vi.spyOn(db, "$transaction").mockImplementation(async (work) => {
        const found = await transaction(work);
        if (found === null) await report.end();
        return found;
      });
      expect(await project.claim(project.annotator, "annotator")).toMatchObject({ trajectoryId: "run-0" });
    },
  );

  test("a skipped task goes to others, and back to the skipper only on request", async () => {
    const { annotator, ...project } = await makeProject(server.admin, { runs: runs(1), team: ["annotator"] });
    const pass = await project.claim(annotator, "annotator");
    await edit(annotator, pass, { "steps.0.label": 0 });
    await annotator.post(`/passes/${pass.id}/skip`);
    expect([await stateOf(pass), await whyEmpty(project, annotator, "annotator")]).toEqual([
      "queued",
      "skipped",
    ]);
    expect((await project.claim(annotator, "annotator", { skipped: true })).id).toBe(pass.id);
    expect((await annotator.get(`/passes/${pass.id}`)).cells["steps.0.label"].value).toBe(0);
  });
});

describe("a lease that runs out", () => {
  test("passes to B; A's late submission is refused, B's work stands and A's draft is kept", async () => {
    const project = await makeProject(server.admin, { workflow: "single", runs: runs(1), team: [] });
    const [a, b] = [await project.add(["annotator"]), await project.add(["annotator"])];
    const late = await project.claim(a, "annotator");
    await edit(a, late, ternaryCells([0, 0, 0]));
    await runOut(server, late);
    const taken = await project.claim(b, "annotator");
    expect((await b.get(`/passes/${taken.id}`)).cells).toEqual({});

    for (const finishFirst of [false, true]) {
      if (finishFirst) await complete(b, taken, clean);
      expect((await a.attempt("POST", `/passes/${late.id}/submit`)).body).toMatchObject({
        status: 409,
        code: "lease-lost",
      });
      expect((await a.attempt("PATCH", `/passes/${late.id}`, { edits: toEdits(clean) })).status).toBe(409);
    }
    expect((await project.gold())[0].gold.labels).toEqual([1, 1, 1]);
    expect((await a.get(`/passes/${late.id}`)).cells["steps.2.label"].value).toBe(0);
  });

  test("is taken back by its owner's next edit while nobody else has the task", async () => {
    const { annotator, ...project } = await makeProject(server.admin, { runs: runs(1), team: ["annotator"] });
    const pass = await project.claim(annotator, "annotator");
    await runOut(server, pass);
    await annotator.get(`/projects/${project.slug}/queues`);
    expect(await stateOf(pass)).toBe("queued");
    expect((await complete(annotator, pass, clean)).state).toBe("awaiting_review");
  });
});

describe("editing", () => {
  async function start(steps = 3) {
    const { annotator, ...project } = await makeProject(server.admin, {
      runs: runs(1, steps),
      team: ["annotator"],
    });
    const pass = await project.claim(annotator, "annotator");
    const send = (...edits) =>
      annotator.attempt("PATCH", `/passes/${pass.id}`, {
        edits: edits.map((each) => ({ path: "steps.0.label", ...each })),
      });
    return { annotator, pass, send, cells: async () => (await annotator.get(`/passes/${pass.id}`)).cells };
  }

  test("null clears, what is left out stays, and a retry changes nothing", async () => {
    const { send, cells } = await start();
    await send({ id: "a", value: -1, note: "First", bulk: true }, { id: "b", note: "Second" });
    expect((await cells())["steps.0.label"]).toEqual({ value: -1, note: "Second", bulk: true, version: 2 });
    await send({ id: "c", value: null });
    expect((await send({ id: "a", value: -1, note: "First" })).status).toBe(200);
    expect((await cells())["steps.0.label"]).toEqual({ value: null, note: "Second", version: 3 });
  });

  test("a stale edit, and one that follows it, are reported and overwrite nothing", async () => {
    const { send, cells } = await start();
    await send({ id: "tab1", value: 1, base: 0 });
    const { body } = await send(
      { id: "tab2", value: 0, base: 0 },
      { id: "tab2-next", value: -1, base: "tab2" },
    );
    expect(body.conflicts).toMatchObject([
      { id: "tab2", current: { value: 1, version: 1 } },
      { id: "tab2-next" },
    ]);
    expect((await cells())["steps.0.label"].value).toBe(1);
    expect(
      (await send({ id: "next", value: 0, base: "tab1" }, { id: "last", value: -1, base: 2 })).body.conflicts,
    ).toEqual([]);
  });

  test.each([
    [{ value: 2 }, "one of 1, 0, -1"],
    [{ value: "1" }, "one of 1, 0, -1"],
    [{ path: "steps.3.label", value: 1 }, "no such cell"],
    [{ path: "__proto__", value: 1 }, "no such cell"],
    [{ note: "x".repeat(20_001) }, "GOLDSTEP_MAX_NOTE_CHARS"],
  ])("a batch with a bad edit saves nothing (%#)", async (bad, cause) => {
    const { send, cells } = await start();
    const { status, body } = await send({ id: "good", path: "run.result", value: 1 }, { id: "bad", ...bad });
    expect([status, body.detail]).toEqual([422, expect.stringContaining(cause)]);
    expect(await cells()).toEqual({});
  });

  test("a note that the database cannot hold as it is still saves", async () => {
    const { send, cells } = await start();
    await send({ id: "a", note: "a\0b\ud800c'; --" });
    expect((await cells())["steps.0.label"].note).toBe("a\uFFFDb\uFFFDc'; --");
  });

  test("9 of 10 steps is refused, naming the gap, and the draft stays", async () => {
    const { annotator, pass, cells } = await start(10);
    await edit(annotator, pass, ternaryCells([1, 1, 1, 1, 1, 1, null, 1, 1, 1]));
    const { status, headers, body } = await annotator.attempt("POST", `/passes/${pass.id}/submit`);
    expect([status, headers.get("content-type")]).toEqual([422, "application/problem+json"]);
    expect(body.cells).toMatchObject([{ path: "steps.6.label", needs: "value" }]);
    expect([Object.keys(await cells()).length, await stateOf(pass)]).toEqual([10, "annotating"]);
  });

  test("submitting locks the pass, and can be retried", async () => {
    const { annotator, pass, send } = await start();
    await send({ id: "early", value: 1 });
    await complete(annotator, pass, clean);
    expect((await annotator.post(`/passes/${pass.id}/submit`)).submissions).toBe(1);
    expect([
      (await send({ id: "early", value: 1 })).status,
      (await send({ id: "late", value: 0 })).status,
    ]).toEqual([200, 409]);
  });
});
