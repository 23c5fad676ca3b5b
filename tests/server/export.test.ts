import { expect, test } from "vitest";
import { complete, importFile, makeProject } from "../support/project";
import { bookingCells, bookingRun, ternaryCells, textRun } from "../support/runs";
import { withServer } from "./harness";

const server = withServer();

/** A project of one annotator, who has labelled a run for each of `answers`. */
async function labelled(runs, answers, options = {}) {
  const project = await makeProject(server.admin, {
    workflow: "single",
    team: ["annotator"],
    runs,
    ...options,
  });
  for (const cells of answers)
    await complete(project.annotator, await project.claim(project.annotator, "annotator"), cells);
  return project;
}
const download = async (slug, query = "") =>
  new Uint8Array(await (await server.admin.request("GET", `/projects/${slug}/export${query}`)).arrayBuffer());

test("Gold JSON is the record plus its gold, for approved tasks only", async () => {
  const runs = [
    textRun("a", 3, { policy: { name: "agent" }, reward: 0, metadata: { seed: 4 } }),
    textRun("b", 0),
    textRun("c"),
  ];
  const project = await labelled(runs, [ternaryCells([1, -1, null], -1), ternaryCells([])]);
  const [{ gold, ...record }, stepless, ...others] = await project.gold();
  expect(others).toEqual([]);
  expect(record).toEqual({ format: "goldstep/1", ...runs[0] });
  expect(gold).toEqual({
    labels: [1, -1, -1],
    firstError: 1,
    cells: {
      "steps.0.label": { value: 1, note: null, origin: "marked" },
      "steps.1.label": { value: -1, note: "It reads the wrong page.", origin: "root", root: 1 },
      "steps.2.label": { value: -1, note: null, origin: "inherited", root: 1 },
      "run.result": { value: -1, note: null },
    },
    provenance: expect.objectContaining({
      workflow: "single",
      annotator: expect.stringMatching(/^person-/),
      rubric: { name: expect.any(String), version: 1 },
      approvedAt: expect.stringMatching(/^\d{4}-.*Z$/),
      audit: null,
      propagation: "propagate",
    }),
  });
  expect(Object.keys(gold.cells)).toEqual(["steps.0.label", "steps.1.label", "steps.2.label", "run.result"]);
  expect(stepless).toMatchObject({ steps: [], gold: { labels: [], firstError: null } });
  expect(stepless.gold.provenance.annotator).toBe(gold.provenance.annotator);
  expect(JSON.stringify(gold)).not.toContain(project.annotator.id);
});

test("the worked example scores 0.8, against the goal that it was answered for", async () => {
  const run = await bookingRun("booking");
  const project = await labelled([run], [bookingCells], { rubric: "computer-use" });
  const task = await server.runtime.db.task.findFirst({ where: { project: { slug: project.slug } } });
  await server.admin.put(`/tasks/${task.id}/goal`, {
    text: "Another goal",
    subgoals: [{ id: "x", text: "Other" }],
  });
  const [{ gold, goal, steps }] = await project.gold();
  expect([gold.processScore, gold.cells["run.outcome"].value]).toEqual([0.8, false]);
  expect(goal).toMatchObject(run.goal);
  expect(steps).toEqual(run.steps);
});

test.each([
  ["gold.zip", "?zip=true"],
  ["gold.jsonl", ""],
])("%s imports again whole", async (name, query) => {
  const options = { rubric: "computer-use" };
  const source = await labelled([await bookingRun("booking")], [bookingCells], options);
  const bytes = await download(source.slug, query);
  expect(Buffer.from(bytes).includes("data:image/png")).toBe(!query);
  expect((await importFile(server.admin, source.slug, name, bytes)).summary).toMatchObject({
    added: 0,
    duplicates: 1,
  });

  const copy = await labelled([], [], options);
  const { summary } = await importFile(server.admin, copy.slug, name, bytes);
  expect(summary).toMatchObject({ added: 1, problems: 0, warnings: 0, skipped: 0 });
  const { cells } = await server.runtime.db.signalRecord.findFirst({
    where: { signal: { project: { slug: copy.slug } } },
  });
  expect(cells).toMatchObject({
    "run.outcome": { value: false },
    "steps.3.label": { value: -1, note: "Nothing was booked." },
  });
  await complete(copy.annotator, await copy.claim(copy.annotator, "annotator"), bookingCells);
  const [[before], [after]] = [await source.gold(), await copy.gold()];
  expect([after.goal, after.steps, after.gold.cells]).toEqual([before.goal, before.steps, before.gold.cells]);
});

test("U+0000 and lone surrogates come back as they went in", async () => {
  const odd = "a\0b\ud800c";
  const run = {
    id: "odd",
    goal: { text: odd },
    policy: { name: odd },
    steps: [{ message: odd, actions: [] }],
    metadata: { [odd]: odd },
  };
  const project = await labelled(
    [{ ...run, labels: { "steps.0.label": { value: 1, note: odd } } }],
    [ternaryCells([1])],
  );
  expect(await project.gold()).toMatchObject([run]);
});

test("large runs span pages and keep their order", async () => {
  const runs = ["a", "b", "c", "d"].map((id) => ({ id, goal: id, steps: [{ message: id.repeat(900_000) }] }));
  const project = await labelled(runs, Array(4).fill(ternaryCells([1])));
  expect((await project.gold()).map(({ id, steps }) => [id, steps[0].message.length])).toEqual(
    runs.map(({ id }) => [id, 900_000]),
  );
});

test("a lead's open audit is withheld and counted, and they cannot audit what they exported", async () => {
  const runs = [textRun("a", 1), textRun("b", 1)];
  const project = await makeProject(server.admin, {
    runs,
    team: ["annotator", "reviewer"],
    settings: { auditOneIn: 1 },
  });
  const { slug, annotator, reviewer, claim } = project;
  const lead = await project.add(["lead", "auditor"]);
  for (const { id } of runs) {
    await complete(annotator, await claim(annotator, "annotator"), ternaryCells([-1], -1, `marker of ${id}`));
    const review = await claim(reviewer, "reviewer");
    await complete(reviewer, review, ternaryCells([-1], -1));
    await reviewer.post(`/passes/${review.id}/verdict`, { conceded: [] });
  }
  const audit = await claim(lead, "auditor");
  expect(await lead.get(`/projects/${slug}/export/summary`)).toEqual({
    tasks: 1,
    steps: 1,
    withheld: 1,
    awaitingAudit: 1,
    forfeitsAudits: true,
  });

  const { headers, text } = await lead.attempt("GET", `/projects/${slug}/export`);
  expect([headers.get("goldstep-tasks"), headers.get("goldstep-withheld")]).toEqual(["1", "1"]);
  expect(text.match(/marker of \w/g)).toEqual([`marker of ${audit.trajectoryId === "a" ? "b" : "a"}`]);
  expect(JSON.parse(text).gold.provenance).toMatchObject({
    via: "review",
    audit: "waiting",
    reviewer: expect.stringMatching(/^person-/),
  });

  await complete(lead, audit, ternaryCells([-1], -1));
  await lead.post(`/passes/${audit.id}/verdict`, { conceded: [] });
  expect(await claim(lead, "auditor")).toBeNull();
  expect(await project.gold(lead)).toHaveLength(2);
});

test("only leads export, and only in a known format", async () => {
  const { slug, annotator } = await labelled([], []);
  expect((await annotator.attempt("GET", `/projects/${slug}/export`)).status).toBe(403);
  expect((await annotator.attempt("GET", `/projects/${slug}/export/summary`)).status).toBe(403);
  expect((await server.admin.attempt("GET", `/projects/${slug}/export?format=yaml`)).status).toBe(422);
  expect(await download(slug)).toHaveLength(0);
});
