import sharp from "sharp";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { unique } from "../support/client";
import { judgment, startModelServer } from "../support/model-server";
import { importRuns, makeProject } from "../support/project";
import { screenshot, textRun } from "../support/runs";
import { withServer } from "./harness";

const KEY = "sk-a-key-that-must-stay-secret";
const PATIENT = { timeout: 30_000, interval: 40 };
const NAMES = [
  "busy",
  "flaky",
  "slow",
  "down",
  "cut",
  "refuse",
  "filter",
  "short",
  "prose",
  "long",
  "huge",
  "echo",
];

const server = withServer({ GOLDSTEP_MODEL_TIMEOUT_SECONDS: "1", GOLDSTEP_SECRET_KEY: "s".repeat(32) });
/** `open` has a task with no gold for each name. `gold` has two tuning tasks and one that is held back. */
let admin, db, models, open, gold;

beforeAll(async () => {
  ({
    admin,
    runtime: { db },
  } = server);
  models = await startModelServer();
  open = await makeProject(admin, { team: [], runs: NAMES.map((name) => textRun(name, 2)) });
  gold = await makeProject(admin, { team: ["lead"] });
  const before = await screenshot(90, 2048, 1024);
  const cells = { "steps.0.label": { value: 1, note: "planted" }, "run.result": { value: 1 } };
  const runs = ["a", "b", "held"].map((id) => ({
    id,
    goal: { id, text: `Find the opening hours for ${id}`, reference: "At noon" },
    policy: { name: "planted" },
    steps: [{ message: "Noon.", before, metadata: { note: "planted" } }],
    metadata: { note: "planted" },
    reward: 0.123456,
    gold: { cells },
  }));
  await importRuns(admin, gold.slug, runs);
  const [labels] = (await admin.get(`/projects/${gold.slug}/signals`)).signals;
  await admin.post(`/signals/${labels.id}/adopt`, {});
  await db.$executeRaw`UPDATE "Goal" SET id = CASE "externalId" WHEN 'held' THEN '0' ELSE 'f' END || substr(id, 2)`;
});
afterAll(() => models.close());
beforeEach(() => void Object.assign(models, { calls: [], mostAtOnce: 0, script: () => undefined }));

const nameIn = ({ text }) => /hours for (\w+)/.exec(text)[1];
const callsFor = (name) => models.calls.filter((call) => nameIn(call) === name);
const addEndpoint = (more = {}) =>
  admin.post("/admin/models", {
    name: unique("model"),
    baseUrl: models.baseUrl,
    model: "scripted",
    key: KEY,
    ...more,
  });
const addJudge = ({ slug }, endpoint) =>
  admin.post(`/projects/${slug}/judges`, { name: unique("judge"), endpointId: endpoint.id });
const start = (judge, more = {}) => admin.post(`/judges/${judge.id}/runs`, { scope: "unlabelled", ...more });
const act = (run, what, body = {}) => admin.post(`/judge-runs/${run.id}/${what}`, body);
const statusOf = async (method, path, body = {}) => (await admin.attempt(method, path, body)).status;

/** The run once it has stopped, and its worker has let go of it. */
async function settled(started) {
  const { id } = await started;
  const where = { id, holder: null, status: { not: "running" } };
  await vi.waitFor(async () => expect(await db.judgeRun.count({ where })).toBe(1), PATIENT);
  return admin.get(`/judge-runs/${id}`);
}

async function recordsOf({ signalId }) {
  const rows = await db.signalRecord.findMany({ where: { signalId }, include: { trajectory: true } });
  return Object.fromEntries(
    rows.map(({ trajectory, cells, body }) => [trajectory.externalId, { cells, ...JSON.parse(body) }]),
  );
}

test("a key is sent to its endpoint, and is in no answer, event or row", async () => {
  const endpoint = await addEndpoint();
  const path = `/admin/models/${endpoint.id}`;
  expect(await admin.post(`${path}/try`)).toMatchObject({ ok: true });
  expect(models.calls).toMatchObject([{ key: KEY, model: "scripted" }]);

  const seen = [
    endpoint,
    await admin.get("/admin/models"),
    await admin.get("/events"),
    await db.modelEndpoint.findMany(),
  ];
  for (const status of [400, 401, 500, 307]) {
    models.script = () => ({ status, headers: { location: `${models.baseUrl}/chat/completions` } });
    seen.push(await admin.post(`${path}/try`));
    expect(seen.at(-1).ok).toBe(false);
  }
  expect([seen.at(-1).message, models.calls.length]).toEqual([expect.stringContaining("redirect"), 5]);
  expect(JSON.stringify(seen)).not.toContain(KEY);
  expect((await gold.lead.get(`/projects/${gold.slug}/models`)).models).toEqual([
    { id: endpoint.id, name: endpoint.name, model: "scripted" },
  ]);
});

test("a key does not follow a new address, or open with another secret", async () => {
  const { id } = await addEndpoint();
  const path = `/admin/models/${id}`;
  const baseUrl = `${models.baseUrl}/`;
  const unreadable = { ok: false, message: expect.stringContaining("cannot be read") };
  expect(await statusOf("PATCH", path, { baseUrl })).toBe(422);
  for (const wrong of ["nonsense", models.baseUrl.replace("//", "//me:secret@"), `${baseUrl}?key=1`])
    expect(await statusOf("PATCH", path, { baseUrl: wrong, key: null })).toBe(422);

  const settings = server.runtime.config.models;
  settings.secretKey = "t".repeat(32);
  expect(await admin.post(`${path}/try`)).toMatchObject(unreadable);
  // A key from before the setting was made stays readable.
  settings.secretKey = undefined;
  await admin.patch(path, { key: KEY });
  settings.secretKey = "s".repeat(32);
  expect(await admin.patch(path, { concurrency: 2 })).toMatchObject({ hasKey: true });
  await admin.post(`${path}/try`);

  await db.modelEndpoint.update({ where: { id }, data: { baseUrl } });
  expect(await admin.post(`${path}/try`)).toMatchObject(unreadable);
  expect(await admin.patch(path, { baseUrl: models.baseUrl, key: null })).toMatchObject({ hasKey: false });
  await admin.post(`${path}/try`);
  expect(models.calls.map(({ key }) => key)).toEqual([KEY, undefined]);
});

test("passing faults are retried, and bad replies are failures with their cause, which can be asked for again", async () => {
  const once = (fault) => (name) => (callsFor(name).length === 1 ? fault : { json: judgment([1, -1]) });
  const whole = JSON.stringify(judgment([1, 1]));
  const replies = {
    busy: once({ status: 429, headers: { "retry-after": "1" } }),
    flaky: once({ status: 500 }),
    slow: once({ hang: true }),
    down: () => ({ status: 500, headers: { "retry-after-ms": "1" } }),
    cut: () => ({ content: whole.slice(0, 60), finish: "length" }),
    refuse: () => ({ refusal: "I cannot." }),
    filter: () => ({ content: whole, finish: "content_filter" }),
    short: () => ({ json: judgment([1]) }),
    prose: () => ({ content: whole.slice(0, 60) }),
    long: () => ({ status: 400 }),
    huge: () => ({ content: whole + " ".repeat(5_000_000) }),
    echo: () => ({ json: { ...judgment([1, 1]), reasoning: `${KEY}\0` } }),
  };
  models.script = (call) => replies[nameIn(call)](nameIn(call));
  const run = await settled(start(await addJudge(open, await addEndpoint({ concurrency: 6 }))));
  expect(run).toMatchObject({ status: "done", total: 12, done: 12, failed: 8 });
  expect(Object.fromEntries(run.failures.map(({ cause, count }) => [cause, count]))).toEqual({
    "retried-out": 1,
    "cut-off": 1,
    refused: 2,
    "step-count": 1,
    malformed: 2,
    rejected: 1,
  });
  expect(NAMES.map((name) => callsFor(name).length)).toEqual([2, 2, 2, 3, 1, 1, 1, 1, 1, 1, 1, 1]);
  expect(callsFor("busy")[1].at - callsFor("busy")[0].at).toBeGreaterThanOrEqual(990);

  const records = await recordsOf(run);
  for (const name of NAMES.slice(0, 3))
    expect(records[name].cells).toMatchObject({
      "steps.1.label": { value: -1 },
      "run.result": { value: -1 },
    });
  for (const name of NAMES.slice(3, -1))
    expect(records[name]).toEqual({
      cells: {},
      failure: expect.any(String),
      cost: expect.objectContaining({ probes: 0 }),
    });
  expect(records.short.failure).toContain("It had 1, and the run has 2.");
  expect(JSON.stringify(records)).not.toContain(KEY);

  Object.assign(models, { calls: [], script: () => undefined });
  expect(await settled(act(run, "retry"))).toMatchObject({ status: "done", total: 12, done: 12, failed: 0 });
  expect(models.calls.map(nameIn).toSorted()).toEqual(NAMES.slice(3, -1).toSorted());
});

test("a wrong key, a missing model, a dead endpoint and a spent budget each pause the run", async () => {
  const judge = await addJudge(open, await addEndpoint({ concurrency: 1 }));
  const paused = (reason, more) => ({ status: "paused", reason: expect.stringContaining(reason), ...more });
  models.script = () => ({ status: 401 });
  const run = await settled(start(judge, { budget: 150 }));
  expect(run).toMatchObject(paused("did not accept its key", { done: 0 }));
  expect(await statusOf("POST", `/judges/${judge.id}/runs`, { scope: "unlabelled" })).toBe(409);
  models.script = () => ({ status: 404 });
  expect(await settled(act(run, "resume"))).toMatchObject(paused("no such model", { done: 0 }));
  expect(models.calls).toHaveLength(2);

  models.script = () => ({ status: 503, headers: { "x-should-retry": "false" } });
  expect(await settled(act(run, "resume"))).toMatchObject(paused("10 calls in a row", { failed: 10 }));
  models.script = () => undefined;
  expect(await settled(act(run, "retry"))).toMatchObject(
    paused("budget", { done: 2, tokens: 200, estimated: false }),
  );
  expect(await statusOf("POST", `/judge-runs/${run.id}/resume`)).toBe(422);
  models.script = () => ({ tokens: null });
  const guessed = await settled(act(run, "resume", { budget: 300 }));
  expect(guessed).toMatchObject(paused("budget", { done: 3, total: 12, estimated: true }));
  expect(guessed.tokens - 200).toBeGreaterThan(JSON.stringify(models.calls.at(-1).messages).length / 5);
});

test("two runs share an endpoint's limit, and a pause keeps the calls under way", async () => {
  const endpoint = await addEndpoint({ concurrency: 2 });
  const judges = [await addJudge(open, endpoint), await addJudge(open, endpoint)];
  models.script = () => ({ delayMs: 120 });
  const runs = [await start(judges[0]), await start(judges[1])];
  await vi.waitFor(() => expect(models.calls.length).toBeGreaterThan(4), PATIENT);
  for (const run of runs) await act(run, "pause");
  const [one, other] = await Promise.all(runs.map(settled));
  expect([models.mostAtOnce, one.done + other.done]).toEqual([2, models.calls.length]);
  expect(one).toMatchObject({ status: "paused", reason: null });
  expect(await act(one, "cancel")).toMatchObject({ status: "cancelled" });
  expect(await statusOf("POST", `/judge-runs/${one.id}/resume`)).toBe(409);
});

test("a judge sees what a blind pass does, has versions, and is counted on the held-back split", async () => {
  const judge = await addJudge(gold, await addEndpoint());
  const path = `/judges/${judge.id}`;
  const preview = await gold.lead.get(`${path}/prompt`);
  expect(preview).toMatchObject({ version: 1, frozen: false });
  const first = await settled(gold.lead.post(`${path}/runs`, {}));
  const signal = () => db.signal.findUnique({ where: { id: first.signalId } });
  expect(await signal()).toMatchObject({
    name: `${judge.name} v1`,
    kind: "judge",
    family: judge.name,
    split: "tuning",
  });
  expect(models.calls.map(nameIn).toSorted()).toEqual(["a", "b"]);
  const [{ messages, format, text }] = models.calls;
  expect([messages[0].content, format.strict, format.schema]).toEqual([
    preview.text,
    true,
    JSON.parse(preview.schema),
  ]);
  expect(text).toContain("At noon");
  expect(JSON.stringify(messages)).not.toMatch(/planted|0\.123456/);
  const image = Buffer.from(messages[1].content[1].image_url.url.split(",")[1], "base64");
  expect(await sharp(image).metadata()).toMatchObject({ format: "jpeg", width: 1024, height: 512 });

  // More samples add to the one that each run has.
  expect(await settled(start(judge, { scope: "tuning", samples: 3 }))).toMatchObject({ version: 1, done: 4 });
  expect(await db.signalSample.count({ where: { signalId: first.signalId } })).toBe(6);
  expect((await admin.get(`${path}/scopes`)).scopes.map(({ runs, judged }) => [runs, judged])).toEqual([
    [2, 2],
    [1, 0],
    [0, 0],
  ]);
  await settled(start(judge, { scope: "held-back" }));
  expect([nameIn(models.calls.at(-1)), (await signal()).split]).toEqual(["held", "all"]);
  expect(await statusOf("POST", `${path}/runs`, { scope: "held-back" })).toBe(409);

  const list = () => gold.lead.get(`/projects/${gold.slug}/judges`);
  expect(await list()).toMatchObject({ heldBack: 1, judges: [{ heldBack: 1, changed: false }] });
  await admin.put(`/projects/${gold.slug}/guidelines`, { text: "Guessing is wrong." });
  expect((await list()).judges[0].changed).toBe(true);
  expect(await settled(start(judge, { scope: "held-back" }))).toMatchObject({ version: 2, done: 1 });
  expect(models.calls.at(-1).messages[0].content).toContain("Guessing is wrong.");
  expect(await admin.get(`${path}/prompt?version=1`)).toEqual({ ...preview, frozen: true, versions: [2, 1] });

  await admin.delete(path);
  const again = await admin.post(`/projects/${gold.slug}/judges`, {
    name: judge.name,
    endpointId: judge.endpoint.id,
  });
  expect([again.heldBack, (await admin.get(`/judges/${again.id}/prompt`)).version]).toEqual([2, 3]);
});

test.each(["signal", "project"])("a run stops when its %s is deleted", async (what) => {
  models.script = () => ({ delayMs: 100 });
  const run = await start(await addJudge(open, await addEndpoint({ concurrency: 1 })));
  await vi.waitFor(() => expect(models.calls.length).toBeGreaterThan(0), PATIENT);
  // A signal cannot be deleted while it runs, but can with a call still under way.
  if (what === "signal") {
    expect(await statusOf("DELETE", `/predictions/${run.signalId}`)).toBe(409);
    await act(run, "pause");
  }
  await admin.delete(
    what === "signal" ? `/predictions/${run.signalId}` : `/projects/${open.slug}?confirm=${open.slug}`,
  );
  const made = models.calls.length;
  await vi.waitFor(async () => {
    const jobs = await db.$queryRaw`SELECT DISTINCT state::text FROM pgboss.job WHERE name = 'judge'`;
    expect([jobs, await db.judgeRun.count({ where: { id: run.id } })]).toEqual([[{ state: "completed" }], 0]);
  }, PATIENT);
  expect(models.calls.length).toBeLessThanOrEqual(made + 1);
});
