import { beforeAll, expect, test } from "vitest";
import { withBetterActions } from "@/lib/domain/rubric/better";
import { presets } from "@/lib/domain/rubric/presets";
import { unique } from "../support/client";
import { complete, edit, importRuns, makeProject, toEdits } from "../support/project";
import { ternaryCells, textRun } from "../support/runs";
import { toComparison } from "../support/stages";
import { work } from "../support/training";
import { withServer } from "./harness";

const server = withServer();
const rubric = withBetterActions(presets.ternary, true);
const LABELS = ternaryCells([1, 0, 0]);
const [ONE, TWO] = ["steps.1.better", "steps.2.better"];
const search = (query) => JSON.stringify({ actions: [{ type: "search", args: { query } }] });

let project;
beforeAll(async () => {
  project = await makeProject(server.admin, {
    rubric,
    settings: { auditOneIn: 0 },
    team: ["lead", "annotator", "reviewer"],
  });
});

async function compared(annotator, reviewer = LABELS) {
  await importRuns(server.admin, project.slug, [textRun(unique("run"))]);
  return toComparison(project, { ...LABELS, ...annotator }, reviewer);
}

async function pairsOf({ taskId }) {
  const pairs = await server.runtime.db.pair.findMany({
    where: { taskId },
    orderBy: [{ step: "asc" }, { body: "asc" }],
  });
  return pairs.map(({ body, status }) => `${JSON.parse(body).actions[0].args.query} ${status}`);
}

async function inGold({ annotation: { trajectoryId } }, of = project) {
  const { cells } = (await of.gold()).find(({ id }) => id === trajectoryId).gold;
  return Object.keys(cells).filter((path) => path.endsWith(".better"));
}

test("a project has better actions only if it asks, and queued tasks take them", async () => {
  const made = await server.admin.post("/projects", { slug: unique("p"), name: "On", betterActions: true });
  expect(made).toMatchObject({ rubric, uses: ["pairs"] });

  const plain = await makeProject(server.admin, { runs: [textRun("queued")], team: [] });
  const address = `/projects/${plain.slug}`;
  expect((await server.admin.get(address)).uses).toEqual([]);
  expect(await server.admin.put(`${address}/rubric`, { rubric })).toEqual({ version: 2, moved: 1 });
  await server.admin.put(`${address}/rubric`, { rubric: withBetterActions(rubric, false) });
  expect(await server.admin.get(address)).toMatchObject({ rubric: presets.ternary, uses: [] });
});

test("a save refuses what is no better action, and says why", async () => {
  const run = textRun("refusals");
  await importRuns(server.admin, project.slug, [run]);
  const pass = await project.claim(project.annotator, "annotator");
  const [{ result, ...recorded }] = run.steps[1].actions;
  const turn = (action) => JSON.stringify({ actions: [action] });
  for (const [value, reason] of [
    ["click", "It takes JSON text"],
    [3, "It takes JSON text"],
    ['{"actions": []}', "Give an action"],
    [turn({ type: " " }), "Name the action"],
    [turn({ type: "click", points: [{ x: 2, y: 0 }] }), "actions.0.points.0.x"],
    [turn({ type: "click", result }), "result"],
    [`{"actions": [{"type": "a", "args": ${"[".repeat(9000)}${"]".repeat(9000)}}]}`, "nested"],
    [search("x".repeat(20_000)), "20,000"],
    [turn({ ...recorded, args: { page: 2, query: recorded.args.query } }), "same as the recorded"],
  ]) {
    const { status, text } = await project.annotator.attempt("PATCH", `/passes/${pass.id}`, {
      edits: toEdits({ [ONE]: value }),
    });
    expect([status >= 400 && status < 500, text]).toEqual([true, expect.stringContaining(String(reason))]);
  }
  expect((await project.annotator.get(`/passes/${pass.id}`)).cells).toEqual({});

  // One on a step that ends up +1 does not apply.
  await complete(project.annotator, pass, {
    ...LABELS,
    "steps.0.better": search("a"),
    [ONE]: search("a secret"),
  });
  const review = await project.claim(project.reviewer, "reviewer");
  for (const path of [`/passes/${review.id}`, `/passes/${review.id}/comparison`])
    expect((await project.reviewer.attempt("GET", path)).text).not.toContain("a secret");
  await complete(project.reviewer, review, LABELS);
  expect((await project.reviewer.get(`/passes/${review.id}/comparison`)).better).toEqual([{ path: ONE }]);
  const stray = await project.reviewer.attempt("POST", `/passes/${review.id}/verdict`, {
    better: [{ path: TWO, decision: "accepted" }],
  });
  expect(stray.status).toBe(422);

  // A script that knows nothing of them leaves it to a lead.
  expect((await project.reviewer.post(`/passes/${review.id}/verdict`, {})).decision).toBe("approved");
  expect(await pairsOf(pass)).toEqual(["a secret proposed"]);
  expect(await inGold({ annotation: pass })).toEqual([ONE]);
});

test("a rejected one passes the gate, stays out of gold, and can be appealed from the feedback", async () => {
  const stage = await compared({ [ONE]: search("a"), [TWO]: search("b") });
  const better = [
    { path: ONE, decision: "accepted" },
    { path: TWO, decision: "rejected", note: "Too vague." },
  ];
  expect(await stage.verdict({ better })).toBe("approved");
  expect(await pairsOf(stage)).toEqual(["a accepted", "b rejected"]);
  expect(await inGold(stage)).toEqual([ONE]);

  const { tasks } = await project.annotator.get(`/projects/${project.slug}/feedback`);
  expect(tasks[0].items).toMatchObject([
    { how: "rejected", mine: { text: "Search: b" }, reasons: [{ from: "remark", text: "Too vague." }] },
  ]);
  const { id } = await project.annotator.post(`/passes/${stage.annotation.id}/appeals`, {
    path: TWO,
    reason: "It finds the page.",
  });
  await project.lead.post(`/questions/${id}/reply`, {
    reply: "So it does.",
    decision: "uphold",
    acknowledge: true,
  });
  expect(await pairsOf(stage)).toEqual(["a accepted", "b accepted"]);
  expect(await inGold(stage)).toEqual([ONE, TWO]);
});

test("a decision holds through rework, and lapses when the action changes", async () => {
  const stage = await compared({ [ONE]: search("a"), [TWO]: search("b"), "run.result": 0 });
  const better = [ONE, TWO].map((path) => ({ path, decision: "accepted", note: "Good." }));
  expect(await stage.verdict({ better })).toBe("rework");
  await edit(project.annotator, stage.annotation, { [TWO]: search("c"), "run.result": 1 });
  await project.annotator.post(`/passes/${stage.annotation.id}/submit`);

  expect((await project.reviewer.get(`/passes/${stage.review.id}/comparison`)).better).toEqual([
    better[0],
    { path: TWO },
  ]);
  expect(await stage.verdict()).toBe("approved");
  expect(await pairsOf(stage)).toEqual(["a accepted", "c proposed"]);
});

test("adjudication keeps none of the reviewer's own, and none on a step that it rules correct", async () => {
  await server.admin.patch(`/projects/${project.slug}`, { settings: { reworkRounds: 0 } });
  const stage = await compared({ [ONE]: search("a") }, { ...ternaryCells([1, 1, 0]), [TWO]: search("mine") });
  expect(await stage.verdict({ better: [{ path: ONE, decision: "accepted" }] })).toBe("adjudication");
  await project.lead.post(`/tasks/${stage.taskId}/adjudication`, {
    cells: [{ path: "steps.1.label", value: 1 }],
  });
  expect(await pairsOf(stage)).toEqual([]);
  expect(await inGold(stage)).toEqual([]);
});

test.each([
  ["single", ["a"], ["a accepted"]],
  ["overlap", ["a", "b"], ["a proposed", "b proposed"]],
])("with no reviewer, in %s", async (workflow, queries, pairs) => {
  const own = await makeProject(server.admin, {
    rubric,
    workflow,
    settings: { overlapAnnotators: 2 },
    runs: [textRun("one")],
    team: [],
  });
  let annotation;
  for (const query of queries)
    annotation = await work(own, await own.add(["annotator"]), "annotator", {
      ...LABELS,
      [ONE]: search(query),
    });
  expect(await pairsOf(annotation)).toEqual(pairs);
  expect(await inGold({ annotation }, own)).toEqual([ONE]);
});
