import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { attachEnvironment, CHECKS, startEnvironmentServer } from "../support/environment-server";
import { complete, edit, importRuns, makeProject, toEdits } from "../support/project";
import { bookingCells, bookingRun, goalCells, ternaryCells, textRun } from "../support/runs";
import { addTrusted, RIGHT } from "../support/training";
import { withServer } from "./harness";

const SECRET = "planted-in-metadata";
const CELLS = ternaryCells([1, 1, 1]);
const server = withServer();
let environment;

beforeAll(async () => {
  environment = await startEnvironmentServer();
});
afterAll(() => environment.close());
beforeEach(() => void (environment.script = () => undefined));

/** A project with the environment, and its annotator's first pass. */
async function open({ timeoutMs = 5000, ...options } = {}) {
  const runs = [textRun("run", 3, { metadata: { note: SECRET } })];
  const project = await makeProject(server.admin, { runs, team: ["annotator"], ...options });
  await attachEnvironment(server.admin, project.slug, environment, { timeoutMs });
  environment.calls = [];
  return { ...project, pass: await project.claim(project.annotator, "annotator") };
}
const tryProbe = (person, { id }, body) => person.attempt("POST", `/passes/${id}/probes`, body);
const finding = (text) => ({ check: "find", args: { text } });
const find = async (person, { id }, text) => (await person.post(`/passes/${id}/probes`, finding(text))).probe;
const tryAttach = (person, { id }, probe, path = "run.result") =>
  person.attempt("PATCH", `/passes/${id}`, { edits: toEdits({ [path]: { evidence: [probe] } }) });
const checksRun = () => environment.calls.filter(({ route }) => route === "check");

test("a probe answers from the run's final state, once for each question and within the budget", async () => {
  const { annotator, pass, slug } = await open({ settings: { probesPerPass: 3 } });
  expect((await annotator.get(`/passes/${pass.id}`)).checks).toEqual(CHECKS);
  environment.script = () => ({ delayMs: 50 });
  const same = await Promise.all([1, 2, 3, 4].map(() => tryProbe(annotator, pass, finding("table\0"))));
  const probe = {
    kind: "probe",
    step: 2,
    ...finding("table\uFFFD"),
    answer: "Scripted answer of find(table\uFFFD).",
  };
  expect(same.map(({ body }) => body)).toEqual(Array(4).fill({ probe, left: 2 }));
  expect(checksRun()).toMatchObject([{ body: { run: { id: "run", metadata: { note: SECRET } } } }]);

  const many = await Promise.all([..."abcdef"].map((text) => tryProbe(annotator, pass, finding(text))));
  expect(many.map(({ body }) => body.code ?? "ok").toSorted()).toEqual([
    "ok",
    "ok",
    ...Array(4).fill("probes-spent"),
  ]);
  expect(await find(annotator, pass, "table\0")).toEqual(probe);
  expect(checksRun()).toHaveLength(3);
  expect(await annotator.get(`/passes/${pass.id}/probes`)).toMatchObject({
    probes: [probe, {}, {}],
    left: 0,
  });

  await server.admin.patch(`/projects/${slug}`, { settings: { probesPerPass: 0 } });
  expect(await annotator.get(`/passes/${pass.id}`)).not.toHaveProperty("checks");
  expect((await tryProbe(annotator, pass, finding("g"))).body.code).toBe("no-checks");
});

test("a call that fails is no answer, costs nothing, and is told in our own words", async () => {
  const { annotator, pass } = await open({ settings: { probesPerPass: 1 }, timeoutMs: 1000 });
  for (const [reply, words] of [
    [{ down: true }, "could not be reached"],
    [{ hang: true }, "did not answer in time"],
    [{ status: 500, detail: SECRET }, "error of its own"],
    [{ status: 422, detail: SECRET }, "refused"],
    [{ json: { answer: [SECRET] } }, "does not follow the protocol"],
    [{ change: { state: SECRET } }, "did not restore the same state"],
  ]) {
    environment.script = ({ route }) => route === "check" && reply;
    const { status, text } = await tryProbe(annotator, pass, finding("table"));
    expect([status, text]).toEqual([502, expect.stringContaining(words as string)]);
    expect(text).not.toContain(SECRET);
    expect(await annotator.get(`/passes/${pass.id}/probes`)).toEqual({ probes: [], left: 1 });
  }
  for (const question of [
    { check: "other" },
    { check: "find" },
    { check: "bookings", args: { a: "b" } },
    finding("x".repeat(501)),
  ])
    expect((await tryProbe(annotator, pass, question)).status).toBe(422);

  // As a server that died while it asked would leave it.
  await server.runtime.db.probe.create({
    data: { passId: pass.id, ...finding("table"), heartbeatAt: new Date(0) },
  });
  environment.script = () => undefined;
  expect((await find(annotator, pass, "table")).answer).toBe("Scripted answer of find(table).");
});

test("a pass probes only between its reveal and its submission, and never for a cell of the goal", async () => {
  const { annotator, pass } = await open({ rubric: "computer-use", runs: [await bookingRun("booking")] });
  expect(await annotator.get(`/passes/${pass.id}`)).not.toHaveProperty("checks");
  expect((await tryProbe(annotator, pass, finding("table"))).body.code).toBe("not-revealed");
  await edit(annotator, pass, goalCells);
  expect((await annotator.post(`/passes/${pass.id}/reveal`)).checks).toEqual(CHECKS);
  const probe = await find(annotator, pass, "table");
  expect((await tryAttach(annotator, pass, probe, "goal.clarity")).body.detail).toContain("all of its runs");
  expect((await tryAttach(annotator, pass, probe, "run.falseClaim")).status).toBe(200);
  await complete(annotator, pass, bookingCells);
  expect((await tryProbe(annotator, pass, finding("chair"))).body.code).toBe("wrong-state");
  expect(checksRun()).toHaveLength(1);
});

test("a run with no steps can be probed, and an answer that is still awaited is not evidence", async () => {
  const { annotator, pass } = await open({ runs: [textRun("empty", 0)] });
  let answer;
  const until = new Promise((resolve) => (answer = resolve));
  environment.script = () => ({ until });
  const asked = find(annotator, pass, "table");
  await vi.waitFor(() => expect(checksRun()).toHaveLength(1));
  expect(
    (await tryAttach(annotator, pass, { kind: "probe", step: 0, ...finding("table"), answer: "" })).status,
  ).toBe(422);
  answer();
  expect((await tryAttach(annotator, pass, await asked)).status).toBe(200);
});

test("only a probe that was run is evidence, through review, rework, adjudication, export and import", async () => {
  const { admin } = server;
  const project = await open({ team: ["annotator", "reviewer"], settings: { auditOneIn: 0 } });
  const { annotator, reviewer, pass, slug } = project;
  const mine = await find(annotator, pass, "mine");
  for (const change of [
    { answer: "Booked." },
    { check: "bookings" },
    { args: {} },
    { step: 0 },
    { imported: true },
  ])
    expect((await tryAttach(annotator, pass, { ...mine, ...change })).body.detail).toContain("did not run");
  const label = (value, evidence) => ({ "steps.0.label": { value, evidence } });
  await complete(annotator, pass, { ...CELLS, ...label(1, [mine]) });

  const review = await project.claim(reviewer, "reviewer");
  expect(await reviewer.get(`/passes/${review.id}/probes`)).toEqual({ probes: [], left: 10 });
  expect((await tryAttach(reviewer, review, mine)).status).toBe(422);
  const [theirs, unattached] = [
    await find(reviewer, review, "theirs"),
    await find(reviewer, review, "other"),
  ];
  await complete(reviewer, review, {
    ...CELLS,
    ...label(0, [theirs]),
    "run.result": { value: -1, evidence: [theirs] },
  });
  const { rows } = await reviewer.get(`/passes/${review.id}/comparison`);
  expect(rows[0]).toMatchObject({ annotator: { evidence: [mine] }, reviewer: { evidence: [theirs] } });
  await reviewer.post(`/passes/${review.id}/verdict`, {});

  expect((await tryAttach(annotator, pass, unattached)).status).toBe(422);
  expect((await tryAttach(annotator, pass, theirs, "steps.1.label")).status).toBe(422);
  await complete(annotator, pass, { ...label(0, [mine, theirs]), "run.result": { note: "It stands." } });
  await reviewer.post(`/passes/${review.id}/verdict`, {});
  const ruling = { path: "run.result", value: -1, evidence: [{ ...mine, answer: "Made up." }] };
  await admin.post(`/tasks/${pass.taskId}/adjudication`, { cells: [ruling] });
  const [exported] = await project.gold();
  expect(exported.gold.cells).toMatchObject({
    ...label(0, [mine, theirs]),
    "run.result": { evidence: [theirs] },
  });

  const precedent = {
    taskId: pass.taskId,
    path: "run.result",
    title: "A case",
    reasoning: "Why.",
    acknowledge: true,
  };
  await admin.post(`/projects/${slug}/precedents`, precedent);
  expect((await annotator.get(`/projects/${slug}/precedents`)).precedents).toMatchObject([{ evidence: [] }]);

  const predicted = { trajectoryId: "run", cells: { "run.result": { value: -1, evidence: [mine] } } };
  await admin.post(`/projects/${slug}/predictions?name=Uploaded`, JSON.stringify(predicted));
  const [uploaded] = (await admin.get(`/tasks/${pass.taskId}/labels`)).signals;
  expect(uploaded.cells).toEqual({ "run.result": { value: -1 } });

  const copy = await makeProject(admin, { team: [], runs: [exported] });
  const [labels] = (await admin.get(`/projects/${copy.slug}/signals`)).signals;
  await admin.post(`/signals/${labels.id}/adopt`, {});
  const [again] = await copy.gold();
  expect(again.gold.cells["steps.0.label"].evidence).toEqual(
    [mine, theirs].map((each) => ({ ...each, imported: true })),
  );
});

test("a hidden check is probed as a real task is", async () => {
  const { admin } = server;
  const { annotator, slug, claim } = await makeProject(admin, { team: ["annotator"] });
  await addTrusted(admin, slug, ["check"]);
  await attachEnvironment(admin, slug, environment);
  await importRuns(admin, slug, [textRun("real", 4)]);
  const seen = new Map();
  for (const checkPercent of [100, 0]) {
    await admin.patch(`/projects/${slug}/training`, { checkPercent });
    const pass = await claim(annotator, "annotator");
    const { checks } = await annotator.get(`/passes/${pass.id}`);
    const { body } = await tryProbe(annotator, pass, finding("table"));
    const { status } = await tryAttach(annotator, pass, body.probe);
    seen.set(checksRun().at(-1).body.run.id.split("-")[0], { checks, status, ...body });
    await complete(annotator, pass, RIGHT);
  }
  expect(seen.get("check")).toEqual(seen.get("real"));
  expect(seen.get("check")).toMatchObject({ status: 200, left: 9 });
});
