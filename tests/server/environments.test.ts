import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { callEnvironment, EnvironmentFault } from "@/lib/server/environments/call";
import { loadRunForEnvironment } from "@/lib/server/environments/load-run";
import { environmentOf } from "@/lib/server/environments/stored";
import { makeCopy } from "@/lib/server/training/copies";
import { unique } from "../support/client";
import { addEnvironment, CHECKS, type Scripted, stateOf } from "../support/environment-server";
import { makeProject } from "../support/project";
import { bookingRun, textRun } from "../support/runs";
import { withServer } from "./harness";

const KEY = "a-key-that-must-stay-secret";
const run = textRun("a");
const server = withServer();
let admin, db, project, scripted, environment;

beforeAll(async () => {
  [admin, db] = [server.admin, server.runtime.db];
  const booking = await bookingRun("booking");
  const images = [booking.steps[0].before];
  const context = [{ role: "user", text: "Look.", images }];
  const last = {
    context,
    actions: [{ type: "look", result: { text: "Seen.", images } }],
    metadata: { at: 4 },
  };
  const runs = [
    { ...booking, context, closing: context, steps: [...booking.steps, last], metadata: { seed: 7 } },
  ];
  project = await makeProject(admin, { runs, team: ["lead"] });
  scripted = await addEnvironment(admin, project.slug, undefined, { key: KEY, concurrency: 2 });
  environment = await db.environment.findUnique({ where: { id: scripted.id } });
});
beforeEach(() => void Object.assign(scripted, { script: () => undefined, calls: [], mostAtOnce: 0 }));
afterAll(() => scripted.close());

const restore = (step = 0, options = {}, to = environment) =>
  callEnvironment(to, "restore", { run, step }, options);
const slots = (where = {}) => db.environmentSlot.count({ where });

test("a call sends the key, which is stored sealed, and tries again when it is asked to", async () => {
  scripted.script = () => scripted.calls.length < 3 && { status: 503, headers: { "retry-after": "0" } };
  expect(await restore(1)).toEqual({ state: stateOf(run, 1) });
  expect(scripted.calls.map(({ key }) => key)).toEqual([KEY, KEY, KEY]);
  expect(JSON.stringify([environment, await admin.get("/admin/environments")])).not.toContain(KEY);
});

const now = { "retry-after": "0" };
const deep = `{"state": "x", "more": ${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
test.each<[string, Scripted, cause: string, lasting: boolean, tries: number, detail: RegExp]>([
  ["hangs up", { down: true }, "down", true, 2, /connection failed/],
  [
    "is behind a failing proxy",
    { status: 502, text: "<html>", headers: now },
    "down",
    true,
    2,
    /^Status 502\.$/,
  ],
  ["is overloaded", { status: 429, headers: now }, "busy", true, 2, /429/],
  ["refuses the key", { status: 401, detail: `planted ${KEY}` }, "key", true, 1, /planted \[key\]$/],
  ["redirects", { status: 307, headers: { location: "/env/describe" } }, "address", true, 1, /redirect/],
  [
    "cannot restore the run",
    { status: 422, detail: `planted\0${"x".repeat(999)}` },
    "refused",
    false,
    1,
    /: planted x{292}$/,
  ],
  ["crashes", { status: 500, detail: "planted", headers: now }, "failed", false, 2, /planted/],
  ["sends prose", { text: "planted" }, "nonsense", false, 1, /not JSON/],
  ["sends a page", { text: "<p>planted" }, "nonsense", false, 1, /a web page/],
  ["sends NaN", { text: `{"state": NaN}` }, "nonsense", false, 1, /no NaN/],
  ["sends nothing", { text: "" }, "nonsense", false, 1, /not JSON/],
  ["sends the wrong type", { json: { state: 7 } }, "nonsense", false, 1, /^state: /],
  ["nests without end", { text: deep }, "nonsense", false, 1, /nesting/],
  ["sends too much", { json: { state: "x".repeat(2 ** 20) } }, "too-large", false, 1, /1 MB/],
])(
  "an environment that %s gives a fault in our own words",
  async (_, reply, cause, lasting, tries, detail) => {
    scripted.script = () => reply;
    const fault = await restore(0, { retries: 1 }).catch((error) => error);
    expect(fault).toBeInstanceOf(EnvironmentFault);
    expect(fault).toMatchObject({ cause, lasting, detail: expect.stringMatching(detail) });
    expect(fault.message).toMatch(/^The environment [^\d]+\.$/);
    expect(fault.message).not.toMatch(/planted|secret/);
    expect([scripted.calls.length, await slots()]).toEqual([tries, 0]);
  },
);

test("a detail names the field at fault, and never the address", async () => {
  scripted.script = () => ({ change: { steps: [{ actions: [{ type: 7 }] }] } });
  const request = { run, step: 0, action: { kind: "recorded" as const }, seed: 0, screenshots: false };
  const faultOf = () => callEnvironment(environment, "rollout", request).catch((error) => error.detail);
  expect(await faultOf()).toMatch(/^steps\.0\.actions\.0\.type: /);
  scripted.script = () => ({
    status: 404,
    detail: `Not at ${scripted.baseUrl} on ${new URL(scripted.baseUrl).host}`,
  });
  expect(await faultOf()).toBe("Status 404: Not at [address] on [address]");
});

test("a call ends at its time limit, or with its signal's reason", async () => {
  scripted.script = () => ({ hang: true });
  const hasty = { ...environment, timeoutMs: 50 };
  await expect(restore(0, { retries: 0 }, hasty)).rejects.toMatchObject({ cause: "slow", lasting: false });
  await expect(restore(0, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect(await slots()).toBe(0);
});

test("the limit holds, and a person's call goes before a job's that waited longer", async () => {
  const open = [];
  scripted.script = () => ({
    until: open.length < 2 ? new Promise((resolve) => open.push(resolve)) : undefined,
  });
  const job = Array.from({ length: 8 }, () => restore(0));
  await vi.waitFor(() => expect(scripted.calls).toHaveLength(2), 10_000);
  const person = restore(3, { urgent: true });
  await vi.waitFor(async () => expect(await slots({ number: { lt: 0 } })).toBe(1), 10_000);
  open[0]();
  await person;
  open[1]();
  await Promise.all(job);
  expect(scripted.calls.map(({ body }) => body.step)).toEqual([0, 0, 3, 0, 0, 0, 0, 0, 0]);
  expect([scripted.mostAtOnce, await slots()]).toEqual([2, 0]);
});

test("a person who waits on another server holds jobs back, until that server falls silent", async () => {
  const data = { endpointId: environment.id, number: -1, holder: "elsewhere", heartbeatAt: new Date() };
  await db.environmentSlot.create({ data });
  await expect(restore(0, { signal: AbortSignal.timeout(100) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  await restore(1, { urgent: true });
  await db.environmentSlot.updateMany({ data: { heartbeatAt: new Date(0) } });
  await restore(2);
  expect([scripted.calls.map(({ body }) => body.step), await slots()]).toEqual([[1, 2], 0]);
});

test("a run is sent with its goal and metadata and no image, and an exercise as its source", async () => {
  const task = await db.task.findFirst({ where: { project: { slug: project.slug } } });
  const sent = JSON.parse(JSON.stringify(await loadRunForEnvironment(db, task)));
  expect(sent).toMatchObject({ id: "booking", goal: { id: "booking" }, metadata: { seed: 7 } });
  expect(sent.steps[4]).toEqual({
    context: [{ role: "user", text: "Look." }],
    actions: [{ type: "look", result: { text: "Seen." } }],
    metadata: { at: 4 },
  });
  expect(JSON.stringify(sent)).not.toMatch(/sha256|images|before/);
  const copy = {
    projectId: task.projectId,
    userId: project.lead.id,
    kind: "pilot",
    role: "annotator",
  } as const;
  expect(await loadRunForEnvironment(db, { id: await makeCopy(db, task, copy) })).toEqual(sent);
});

test("a try stores the checks, or says what is wrong and keeps them", async () => {
  const path = `/admin/environments/${scripted.id}/try`;
  const checks = async () =>
    (await project.lead.get(`/projects/${project.slug}/environment`)).environment.checks;
  scripted.script = () => ({ change: { checks: [{ name: "two words", description: "" }] } });
  expect(await admin.post(path)).toMatchObject({
    ok: false,
    message: expect.stringContaining("checks.0.name: Use up to"),
  });
  expect(await checks()).toEqual(CHECKS);
  scripted.script = () => ({ change: { checks: [CHECKS[1]] } });
  expect(await admin.post(path)).toMatchObject({ ok: true, message: "It answered, and has 1 check." });
  expect(await checks()).toEqual([CHECKS[1]]);
});

test("a new address needs the key again, and a name is taken once", async () => {
  const { baseUrl, name, id } = scripted;
  const refusal = async (...request) => (await admin.attempt(...request)).body.detail;
  expect(await refusal("PATCH", `/admin/environments/${id}`, { baseUrl: `${baseUrl}/2` })).toContain(
    "key again",
  );
  expect(await refusal("POST", "/admin/environments", { name, baseUrl })).toContain("has this name");
  expect(await refusal("POST", "/admin/environments", { name: "x", baseUrl: "file:///runs" })).toContain(
    "http or https",
  );
  await expect(restore(0, {}, { ...environment, baseUrl: `${baseUrl}/2` })).rejects.toMatchObject({
    cause: "key-unreadable",
  });
  expect(await admin.patch(`/admin/environments/${id}`, { name, timeoutMs: 9000 })).toMatchObject({
    hasKey: true,
    projects: 1,
    concurrency: 2,
  });
});

test("a lead chooses an environment without seeing its address, and loses it when it is removed", async () => {
  const { slug, lead } = await makeProject(admin, { team: ["lead"] });
  const { id } = await admin.post("/admin/environments", {
    name: unique("other"),
    baseUrl: scripted.baseUrl,
  });
  const path = `/projects/${slug}/environment`;
  const uses = async () => (await lead.get(`/projects/${slug}`)).uses;
  expect([await lead.get(path), await uses()]).toEqual([{ environment: null }, []]);
  expect((await lead.attempt("PUT", path, { id: "none" })).status).toBe(404);
  const seen = [await lead.put(path, { id }), await lead.get(path), await lead.get(`${path}s`)];
  expect(seen[1].environment.id).toBe(id);
  expect(JSON.stringify(seen)).not.toContain("127.0.0.1");
  expect(await uses()).toEqual(["forks"]);
  await lead.put(path, { id: null });
  expect(await uses()).toEqual([]);

  await lead.put(path, { id });
  const chosen = await environmentOf(db, (await db.project.findUnique({ where: { slug } })).id);
  await admin.delete(`/admin/environments/${id}`);
  expect(await lead.get(path)).toEqual({ environment: null });
  await expect(restore(0, {}, chosen)).rejects.toMatchObject({ cause: "removed", lasting: true });
});

test("the protocol's JSON Schema is public, and each part of it stands alone", async () => {
  const { text, body } = await admin.as().attempt("GET", "/environment.schema.json");
  expect(body.properties.rollout.properties.request.required).toEqual([
    "run",
    "step",
    "action",
    "seed",
    "screenshots",
  ]);
  expect(Object.keys(body.properties)).toEqual(["describe", "restore", "rollout", "check"]);
  expect(text).not.toContain("$ref");
});
