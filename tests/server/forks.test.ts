import { afterAll, expect, test, vi } from "vitest";
import { LIVE_IMAGES } from "@/lib/server/blobs/check-store";
import { imageKey } from "@/lib/server/blobs/store";
import { forkJob } from "@/lib/server/forks/job";
import { addEnvironment, type EnvironmentServer } from "../support/environment-server";
import { complete, importFile, makeProject } from "../support/project";
import { screenshot, ternaryCells } from "../support/runs";
import { withServer } from "./harness";

const server = withServer({ GOLDSTEP_MAX_STEPS: "20", GOLDSTEP_MAX_IMAGE_PIXELS: "100000" });
const PATIENT = { timeout: 30_000, interval: 20 };
/** Six calls a step. */
const SMALL = { factual: 3, alternatives: 1, rollouts: 3 };
const click = (name) => ({ actions: [{ type: "click", target: { name } }] });
const runOf = (id, more = {}) => ({
  id,
  goal: { text: `Book ${id}` },
  steps: [click("Open"), click("Pay")],
  ...more,
});

const environments: EnvironmentServer[] = [];
afterAll(() => Promise.all(environments.map((each) => each.close())));

async function settled({ id }) {
  const where = { id, holder: null, status: { not: "running" } };
  await vi.waitFor(async () => expect(await server.runtime.db.forkJob.count({ where })).toBe(1), PATIENT);
  return server.admin.get(`/fork-jobs/${id}`);
}
const act = (job, what, body = {}) => server.admin.post(`/fork-jobs/${job.id}/${what}`, body);

async function setUp(runs = [runOf("a")], script?, more = {}) {
  const { admin, runtime } = server;
  const project = await makeProject(admin, { team: [] });
  const imported = await importFile(
    admin,
    project.slug,
    "runs.jsonl",
    runs.map((run) => JSON.stringify(run)).join("\n"),
  );
  const environment = await addEnvironment(admin, project.slug, script, { concurrency: 3, ...more });
  environments.push(environment);
  const path = `/projects/${project.slug}/forks`;
  const signal = { project: { slug: project.slug } };
  const { tasks } = await admin.get(`/projects/${project.slug}/tasks`);
  const ids = Object.fromEntries(tasks.map(({ id, trajectoryId }) => [trajectoryId, id]));
  const first = { steps: [{ taskId: ids[runs[0].id], step: 0 }] };
  const start = (body = {}) => admin.post(path, { ...SMALL, ...(!("filter" in body) && first), ...body });
  return {
    ...{ project, imported, environment, path, ids, first, start },
    fork: async (body = {}) => settled(await start(body)),
    list: (query = "") => admin.get(`${path}?${query}`),
    /** Every way out for a number that comes from the rollouts. */
    async expectNoEffect() {
      const base = `/projects/${project.slug}`;
      const { signalId, steps } = await admin.get(path);
      const inspected = await Promise.all(tasks.map(({ id }) => admin.get(`/tasks/${id}/forks`)));
      for (const step of [...steps, ...inspected.flatMap((each) => each.steps)])
        expect(step).toMatchObject({ effect: null, interval: null, promise: null, rollouts: 0 });
      expect((await admin.get(`${base}/credit-audit`)).steps).toMatchObject({
        resolved: 0,
        unresolved: 0,
        unmeasured: 0,
      });
      expect((await admin.get(`${base}/targets/summary?signalId=${signalId}`)).tasks).toBe(0);
      expect((await admin.attempt("GET", `${base}/targets?signalId=${signalId}`)).text).toBe("");
    },
    /** What the audit, the training targets and the task's signals read. */
    credits: async () =>
      (await runtime.db.signalRecord.findMany({ where: { signal } })).flatMap(
        ({ body }) => JSON.parse(body).credit,
      ),
  };
}

test("the default settings resolve a full swing, for the cost that was shown, and a second fork only adds", async () => {
  const { admin } = server;
  const { environment, path, ids, first, fork, list } = await setUp();
  expect(await admin.post(`${path}/preview`, first)).toMatchObject({
    signal: "forks",
    steps: 1,
    calls: 24,
    budget: 27,
  });
  expect(await settled(await admin.post(path, { ...first, budget: 24 }))).toMatchObject({
    status: "done",
    done: 1,
    calls: 24,
  });
  const { steps, counts } = await list();
  expect(steps).toMatchObject([
    {
      trajectoryId: "a",
      step: 0,
      action: "Click “Open”",
      status: "hurt",
      effect: -1,
      rollouts: 24,
      alternatives: 4,
    },
  ]);
  expect(counts).toMatchObject({ hurt: 1, pending: 0 });
  const sent = environment.calls.map(({ body }) => body);
  expect(sent.flatMap(({ action }) => action.besides?.length ?? [])).toEqual([1, 2, 3, 4]);
  expect(sent.filter(({ screenshots }) => screenshots)).toHaveLength(5);

  environment.script = ({ body }) => body.action.kind === "recorded" && { change: { return: 1 } };
  const turn = click("Back");
  const again = { factual: 10, alternatives: 4, rollouts: 4, steps: [{ ...first.steps[0], turn }] };
  expect((await admin.post(`${path}/preview`, again)).calls).toBe(6);
  expect((await fork(again)).calls).toBe(6);
  expect(new Set(environment.calls.map(({ body }) => body.seed)).size).toBe(30);
  const { branches } = await admin.get(`/tasks/${ids.a}/forks/0`);
  expect(branches.map(({ kind, returns, kept }) => [kind, returns.length, kept.length])).toEqual([
    ["factual", 10, 2],
    ...Array(4).fill(["sampled", 4, 1]),
    ["given", 4, 1],
  ]);
  expect(branches[5]).toMatchObject({
    turn,
    mean: 1,
    kept: [{ steps: [{ index: 0, ...turn }, { index: 1 }] }],
  });

  const seeds = environment.calls.splice(0).map(({ body }) => body.seed);
  await fork({ signal: "again" });
  expect(seeds).toEqual(expect.arrayContaining(environment.calls.map(({ body }) => body.seed)));
});

test("a sample is seeded and spread over policies and agents, and steps with no alternative are counted", async () => {
  const steps = [
    ...Array(9).fill({ agent: "Planner (-> Coder)", ...click("Plan") }),
    { agent: "Coder", ...click("Run") },
  ];
  const runs = [..."abcdefg"].map((id) =>
    runOf(id, { steps, policy: { name: id === "g" ? "rare" : "common" } }),
  );
  const { fork, list } = await setUp(
    runs,
    ({ body }) =>
      body.step === 9 && body.action.besides && { change: { steps: undefined, noAlternative: true } },
  );
  const sampled = async (signal, seed) => {
    const { signalId } = await fork({ filter: {}, sample: { runs: 2, steps: 2, seed }, signal });
    return (await list(`signalId=${signalId}`)).steps.map((each) => `${each.trajectoryId} ${each.step}`);
  };
  const chosen = await sampled("one", 1);
  const { agents, counts } = await list();
  expect(agents.map(({ agent }) => agent)).toEqual([
    "common / Coder",
    "common / Planner",
    "rare / Coder",
    "rare / Planner",
  ]);
  expect(counts.unmeasured).toBe(2);
  expect((await list("status=unmeasured&agent=rare / Coder")).steps).toMatchObject([
    { trajectoryId: "g", step: 9, effect: null, promise: 0 },
  ]);
  expect(await sampled("two", 1)).toEqual(chosen);
  expect(await sampled("three", 2)).not.toEqual(chosen);
});

test("a request that cannot be met says why, and rollouts of two environments are never pooled", async () => {
  const { admin } = server;
  const { project, environment, path, ids, first, fork } = await setUp();
  const refusal = async (body) => (await admin.attempt("POST", path, body)).text;
  expect(await refusal({ steps: [{ taskId: ids.a, step: 2 }] })).toContain("has 2 steps");
  expect(await refusal({ steps: [{ taskId: ids.a, step: 0, turn: click("Open") }] })).toContain(
    "is the recorded one",
  );
  expect(await refusal({ ids: ["elsewhere"] })).toContain("no such task");
  expect(await refusal({ filter: { policy: "none" } })).toContain("No task with steps matches");
  const paused = await fork({ budget: 2 });

  environments.push(await addEnvironment(admin, project.slug));
  expect(await refusal({ ...first, signal: "forks" })).toContain("another environment");
  expect((await admin.post(`${path}/preview`, first)).signal).toBe("forks 2");
  expect((await settled(await act(paused, "resume", { budget: 9 }))).reason).toContain(
    "no longer uses the environment",
  );
  expect(environment.calls).toHaveLength(2);
  await fork({ signal: "second" });
  expect((await admin.post(`${path}/preview`, first)).signal).toBe("second");
  await admin.put(`/projects/${project.slug}/environment`, { id: null });
  expect(await refusal(first)).toContain("has no environment");
});

test("a job stops at its budget, shows no effect meanwhile, and a dead worker's job loses and doubles nothing", async () => {
  const { admin, runtime } = server;
  const { environment, fork, list, credits } = await setUp();
  const job = await fork({ budget: 4 });
  expect(job).toMatchObject({
    status: "paused",
    reason: "It has spent its budget of calls.",
    calls: 4,
    done: 0,
  });
  expect(environment.calls).toHaveLength(4);
  expect((await list()).steps).toMatchObject([{ status: "pending", effect: null }]);
  expect(await credits()).toEqual([]);
  expect((await admin.attempt("POST", `/fork-jobs/${job.id}/resume`, {})).status).toBe(422);

  // The worker falls silent with two calls under way, whose replies come only after another has made them again.
  let answer;
  const until = new Promise((resolve) => (answer = resolve));
  environment.script = () => environment.calls.length <= 6 && { until, change: { return: 77 } };
  await act(job, "resume", { budget: 8 });
  await vi.waitFor(() => expect(environment.calls).toHaveLength(6), PATIENT);
  await runtime.db.forkJob.update({
    where: { id: job.id },
    data: { holder: "dead", heartbeatAt: new Date(0) },
  });
  await forkJob.recover();
  await vi.waitFor(() => expect(environment.calls.length).toBeGreaterThan(6), PATIENT);
  answer();
  expect(await settled(job)).toMatchObject({ status: "done", calls: 8 });
  expect(await credits()).toMatchObject([{ effect: -1, branches: [{ rollouts: 3 }, { rollouts: 3 }] }]);
});

test.concurrent.for([
  ["down", { down: true }, "could not be reached"],
  ["slow", { hang: true }, "did not answer in time"],
  ["locked", { status: 401 }, "did not accept its key"],
] as const)(
  "an environment that is %s pauses the job, which then resumes",
  async ([, fault, words], { expect }) => {
    const { environment, fork, list } = await setUp(
      undefined,
      ({ body }) => body.action.kind === "given" && fault,
    );
    await server.runtime.db.environment.update({
      where: { id: environment.id },
      data: { timeoutMs: "hang" in fault ? 300 : 30_000 },
    });
    const job = await fork({ budget: 100 });
    expect(job).toMatchObject({ status: "paused", reason: expect.stringContaining(words) });
    expect((await list()).steps).toMatchObject([
      { status: "pending", effect: null, problem: expect.stringContaining(words) },
    ]);
    environment.script = () => undefined;
    await server.runtime.db.environment.update({
      where: { id: environment.id },
      data: { timeoutMs: 30_000 },
    });
    expect((await settled(await act(job, "resume"))).status).toBe("done");
    expect((await list()).steps).toMatchObject([{ effect: -1, rollouts: 6, problem: null }]);
  },
);

test("a call is tried again by the protocol's rules, and each try counts", async () => {
  const statuses = [409, 429];
  const { fork, credits } = await setUp(
    undefined,
    () => statuses.length > 0 && { status: statuses.pop(), headers: { "retry-after": "0" } },
  );
  expect(await fork({ budget: 100 })).toMatchObject({ status: "done", calls: 8, done: 1 });
  expect(await credits()).toMatchObject([{ effect: -1 }]);
});

test("a budget that is spent on failed calls says so", async () => {
  const { fork } = await setUp(undefined, () => ({ down: true }));
  expect((await fork({ budget: 3 })).reason).toMatch(/could not be reached.*spent its budget/);
});

test("a branch that keeps failing leaves no effect, and forking again asks for the very rollout that failed", async () => {
  let seed;
  const { environment, fork, list, credits } = await setUp(undefined, ({ body }) => {
    if (body.action.kind === "given") seed ??= body.seed;
    return body.seed === seed && { status: 500, detail: "The cart crashed." };
  });
  expect(await fork({ budget: 100 })).toMatchObject({ status: "done", calls: 8 });
  expect((await list()).steps).toMatchObject([
    { status: "failed", effect: null, promise: null, problem: expect.stringContaining("The cart crashed.") },
  ]);
  expect(await credits()).toEqual([]);
  Object.assign(environment, { calls: [], script: () => undefined });
  await fork();
  expect(environment.calls.map(({ body }) => body.seed)).toEqual([seed]);
  expect(await credits()).toMatchObject([{ effect: -1 }]);
});

test("a restore that differs, within a job or in a later one, takes the effect away", async () => {
  const { project, environment, ids, fork, list, expectNoEffect } = await setUp();
  const annotator = await project.add(["annotator"]);
  await complete(annotator, await project.claim(annotator, "annotator"), ternaryCells([1, 1]));
  const exported = async () =>
    (await server.admin.attempt("GET", `/projects/${project.slug}/export?format=passes`)).text;
  const inconsistent = async () => {
    expect((await list()).steps).toMatchObject([
      { status: "failed", problem: expect.stringContaining("did not restore the same state") },
    ]);
    expect((await server.admin.get(`/tasks/${ids.a}/forks/0`)).branches).toEqual([]);
    await expectNoEffect();
    expect(await exported()).toContain('"credit":[]');
  };
  await fork();
  expect(await exported()).toContain('"effect":-1');
  environment.script = () => ({ change: { state: "moved" } });
  await fork({ factual: 4 });
  await inconsistent();
  environment.script = ({ body }) => ({ change: { state: String(body.seed) } });
  await fork();
  await inconsistent();
  environment.script = () => ({ change: { state: "mended", return: 1 } });
  expect((await fork()).calls).toBe(6);
  expect((await list()).steps).toMatchObject([{ status: "unresolved", effect: 0, promise: 1 }]);
});

test("nonsense fails its step with the cause, and several in a row pause the job without quoting it", async () => {
  const opened = (more) => ({ change: { steps: [{ ...click("Open"), ...more }] } });
  const cases = {
    "recorded action began with another": ["recorded", { change: { steps: [click("Else")] } }],
    "given action began with another": ["given", { change: { steps: [click("Else")] } }],
    "repeated one that it had to differ from": ["sampled", opened({})],
    "noAlternative when asked": ["recorded", { change: { steps: undefined, noAlternative: true } }],
    "return: Invalid input": ["recorded", { text: `{"state":"s","steps":[{}],"return":1e999}` }],
    "expected number, received string": ["given", { change: { return: "1" } }],
    "reply was cut off": ["given", { cut: true }],
    "return: Too small": ["recorded", { change: { return: -1e300 } }],
    "is not JSON": ["recorded", { text: "<html>" }],
    "not a PNG": ["recorded", opened({ before: "data:image/png;base64,AAAA" })],
    "not a data URL": ["recorded", opened({ before: "0.png" })],
    GOLDSTEP_MAX_IMAGE_PIXELS: ["recorded", opened({ before: await screenshot(1, 400, 400) })],
    GOLDSTEP_MAX_STEPS: ["recorded", { change: { steps: Array(21).fill(click("Open")) } }],
    "No snapshot": ["recorded", { status: 422, detail: "No snapshot." }],
  };
  const { fork, list, expectNoEffect } = await setUp(
    Object.keys(cases).map((id) => runOf(id, { steps: [click("Open")] })),
    ({ body }) => cases[body.run.id][0] === body.action.kind && cases[body.run.id][1],
    { concurrency: 1 },
  );
  let job = await fork({ filter: {} });
  expect(job).toMatchObject({
    status: "paused",
    done: 5,
    reason: expect.stringMatching(/^5 steps in a row failed.*env check”\.$/),
  });
  while (job.status === "paused") job = await settled(await act(job, "resume"));
  const { steps } = await list();
  expect(steps).toMatchObject(
    Object.keys(cases).map((words) => ({
      status: "failed",
      effect: null,
      problem: expect.stringContaining(words),
    })),
  );
  await expectNoEffect();
});

test("cancelling drops the steps that were not begun, and fails one that was", async () => {
  const { fork, list } = await setUp([runOf("a"), runOf("b")], undefined, { concurrency: 1 });
  const job = await fork({ filter: {}, budget: 10 });
  expect(await act(job, "cancel")).toMatchObject({ status: "cancelled", steps: 4, done: 1 });
  expect((await list()).steps).toMatchObject([
    { step: 0, effect: -1 },
    { step: 1, status: "failed", effect: null, problem: expect.stringContaining("cancelled") },
  ]);
});

test("a lead who labels is warned and recorded, and sees nothing of a task while blind to it", async () => {
  const { admin, runtime } = server;
  const { project, path, ids, first, fork } = await setUp([runOf("a"), runOf("b"), runOf("c")]);
  const lead = await project.add(["lead", "annotator"], "both");
  const pass = await project.claim(lead, "annotator");
  expect(pass.taskId).toBe(ids.a);
  const job = await fork({ steps: [ids.a, ids.b].map((taskId) => ({ taskId, step: 0 })) });
  const { url } = (await admin.get(`/tasks/${ids.a}/forks/0`)).branches[0].kept[0].steps[0].before;
  const image = url.replace("/api/v1", "");
  const codeOf = async (address) => (await lead.attempt("GET", address)).body?.code;

  expect((await admin.attempt("GET", image)).headers.get("content-type")).toBe("image/png");
  for (const address of [
    image,
    `/tasks/${ids.a}/forks?acknowledge=true`,
    `/tasks/${ids.a}/forks/0?acknowledge=true`,
  ])
    expect(await codeOf(address)).toBe("blind");
  expect(await codeOf(image.replace("branch-images", "images"))).toBe("not-found");
  expect((await lead.attempt("POST", `${path}/preview`, first)).body.code).toBe("blind");
  expect(await lead.post(`${path}/preview`, { filter: {} })).toMatchObject({ runs: 2, withheld: 1 });
  expect([job.calls, (await lead.get(`/fork-jobs/${job.id}`)).calls]).toEqual([12, null]);

  const exposed = async () =>
    (await runtime.db.exposure.findMany({ where: { userId: lead.id } })).map(({ taskId }) => taskId);
  for (const address of [
    path,
    `/tasks/${ids.b}/forks`,
    `/tasks/${ids.b}/forks/0`,
    image.replace(ids.a, ids.b),
  ])
    expect(await codeOf(address)).toBe("would-expose");
  expect(await exposed()).toEqual([]);
  // The counts alone say something of b, though no row is listed.
  const seen = await lead.get(`${path}?acknowledge=true&status=helped`);
  expect(Object.values(seen.counts).reduce((sum: number, each: number) => sum + each)).toBe(1);
  expect(seen).toMatchObject({ withheld: 1, steps: [] });
  expect(await exposed()).toEqual([ids.b]);
  expect((await lead.get(path)).steps).toMatchObject([{ taskId: ids.b }]);
  // These hold no text of a rollout, so the permission walk's markers cannot show a leak in them.
  const base = `/projects/${project.slug}`;
  const { text } = await lead.attempt("GET", `${base}/targets?signalId=${job.signalId}`);
  expect(text.match(/"trajectoryId":"\w"/g)).toEqual(['"trajectoryId":"b"']);
  expect(await lead.get(`${base}/credit-audit`)).toMatchObject({ runs: 1, steps: { resolved: 1 } });
  expect((await lead.get(`${base}/predictions`)).signals).toMatchObject([{ runs: 1 }]);
});

test.for(["signal", "import", "project", "environment"])(
  "deleting the %s under a running job is harmless, and leaves no stray image",
  async (what) => {
    const { admin, runtime } = server;
    const [own, theirs] = await Promise.all([0, 1].map((at) => screenshot(what.charCodeAt(0), 8, 8 + at)));
    let answer;
    const until = new Promise((resolve) => (answer = resolve));
    const { project, imported, environment, start, fork } = await setUp(
      [runOf("a", { steps: [{ ...click("Open"), before: own }] })],
      ({ body }) =>
        body.action.kind === "recorded" && {
          change: { steps: [{ ...click("Open"), before: own, after: theirs }] },
        },
    );
    const other = await fork({ signal: "other" });
    const { signalId } = await fork({ signal: "forks" });
    const images = await runtime.db.trajectoryImage.findMany({
      where: { trajectory: { importId: imported.id }, width: 8 },
      orderBy: { height: "asc" },
    });
    const stored = () => Promise.all(images.map(({ hash }) => runtime.blobs.has(imageKey(hash))));
    expect(await runtime.db.$queryRawUnsafe(LIVE_IMAGES)).toContainEqual({ hash: images[1].hash });

    Object.assign(environment, { calls: [], script: () => ({ until }) });
    const job = await start({ factual: 9 });
    await vi.waitFor(() => expect(environment.calls).toHaveLength(3), PATIENT);
    if (what === "signal") await admin.delete(`/predictions/${other.signalId}`);
    expect(await stored()).toEqual([true, true]);
    await {
      signal: () => admin.delete(`/predictions/${signalId}`),
      import: () => admin.post(`/imports/${imported.id}/undo`, {}),
      project: () => admin.delete(`/projects/${project.slug}?confirm=${project.slug}`),
      environment: () => admin.delete(`/admin/environments/${environment.id}`),
    }[what]();
    const left = { signal: [true, false], environment: [true, true] }[what] ?? [false, false];
    await vi.waitFor(async () => expect(await stored()).toEqual(left), PATIENT);
    answer();
    if (what === "import") expect((await settled(job)).status).toBe("done");
    if (what === "environment")
      expect((await settled(job)).reason).toContain("no longer uses the environment");
    await vi.waitFor(async () => expect(await runtime.db.environmentSlot.count()).toBe(0), PATIENT);
    expect(environment.calls).toHaveLength(3);
    expect(await runtime.db.rollout.count({ where: { signalId } })).toBe(what === "environment" ? 9 : 0);
  },
);
