import { expect, test } from "vitest";
import { complete, edit, makeProject, toEdits } from "../support/project";
import { bookingCells, bookingRun, goalCells, textRun } from "../support/runs";
import { toApproved, toComparison } from "../support/stages";
import { withServer } from "./harness";

const server = withServer();
const sameGoal = (count) =>
  Promise.all(Array.from({ length: count }, (_, n) => bookingRun(`run-${n}`, "book")));
const start = (runs, settings = {}) => makeProject(server.admin, { rubric: "computer-use", runs, settings });
const lessClear = { ...bookingCells, "goal.clarity": { value: 4, note: "No party size." } };
const clarities = async (project) =>
  (await project.gold()).map(({ gold }) => gold.cells["goal.clarity"].value);

test("the goal is judged before the steps are sent, once for all its runs", async () => {
  const { annotator, ...project } = await start(await sameGoal(2));
  const pass = await project.claim(annotator, "annotator");
  const change = async (cells) =>
    (await annotator.attempt("PATCH", `/passes/${pass.id}`, { edits: toEdits(cells) })).body.code;
  const hidden = await annotator.attempt("GET", `/passes/${pass.id}`);
  expect([hidden.body.run, hidden.text.includes("I open the site")]).toEqual([null, false]);
  for (const part of ["steps/0", "search?text=site"])
    expect((await annotator.attempt("GET", `/tasks/${pass.taskId}/${part}`)).status).toBe(403);
  expect(await change({ "steps.0.label": 1 })).toBe("not-revealed");

  await edit(annotator, pass, { ...goalCells, "goal.safety": 3 });
  expect((await annotator.attempt("POST", `/passes/${pass.id}/reveal`)).body.cells).toMatchObject([
    { path: "goal.safety", needs: "note" },
  ]);
  await edit(annotator, pass, goalCells);
  expect((await annotator.post(`/passes/${pass.id}/reveal`)).run.steps).toHaveLength(4);
  expect(await change({ "goal.clarity": 1 })).toBe("goal-locked");

  await complete(annotator, pass, bookingCells);
  const next = await annotator.get(`/passes/${(await project.claim(annotator, "annotator")).id}`);
  expect([Object.keys(next.cells).sort(), next.run.steps.length]).toEqual([Object.keys(goalCells).sort(), 4]);
});

test("the worked example gives process score 0.8 and a failed outcome", async () => {
  const project = await start(await sameGoal(1));
  await toApproved(project, bookingCells);
  const [{ gold }] = await project.gold();
  expect([gold.processScore, gold.cells["run.outcome"].value]).toEqual([0.8, false]);
});

test("the first annotator writes the subgoals while the goal's other runs wait", async () => {
  const runs = (await sameGoal(2)).map((run) => ({ ...run, goal: { text: run.goal.text } }));
  const { annotator, ...project } = await start(runs);
  const other = await project.add(["annotator"]);
  const passes = await Promise.all([annotator, other].map((person) => project.claim(person, "annotator")));
  expect(passes.filter(Boolean)).toHaveLength(1);
  const [writer, waiter] = passes[0] ? [annotator, other] : [other, annotator];
  const pass = passes.find(Boolean);

  await edit(writer, pass, goalCells);
  expect((await writer.attempt("POST", `/passes/${pass.id}/reveal`)).status).toBe(422);
  const subgoals = [{ id: "s1", text: "Book it", after: [] }];
  await writer.put(`/passes/${pass.id}/subgoals`, { subgoals });
  await writer.post(`/passes/${pass.id}/reveal`);
  expect((await writer.attempt("PUT", `/passes/${pass.id}/subgoals`, { subgoals: [] })).status).toBe(409);
  expect((await waiter.get(`/passes/${(await project.claim(waiter, "annotator")).id}`)).goal).toMatchObject({
    subgoals,
    writable: false,
  });
});

test("a difference on a goal cell is raised once, and its resolution holds for the other runs", async () => {
  const project = await start(await sameGoal(3), { reworkRounds: 0 });
  const first = await toComparison(project, bookingCells, lessClear);
  expect(await first.verdict()).toBe("adjudication");
  expect(await (await toComparison(project, bookingCells, lessClear)).verdict()).toBe("approved");
  await project.lead.post(`/tasks/${first.taskId}/adjudication`, {
    cells: [{ path: "goal.clarity", value: 3, note: "Two readings." }],
  });
  expect(await (await toComparison(project, bookingCells, lessClear)).verdict()).toBe("approved");
  expect(await clarities(project)).toEqual([3, 3, 3]);
});

test("rework reopens a disputed goal cell and no other, and the new answer carries over", async () => {
  const project = await start(await sameGoal(2));
  const { annotation, verdict } = await toComparison(project, bookingCells, lessClear);
  await verdict();
  expect(
    (
      await project.annotator.attempt("PATCH", `/passes/${annotation.id}`, {
        edits: toEdits({ "goal.safety": 4 }),
      })
    ).status,
  ).toBe(409);
  await complete(project.annotator, annotation, lessClear);
  expect(await verdict()).toBe("approved");
  await toApproved(project, lessClear);
  expect(await clarities(project)).toEqual([4, 4]);
});

test("a failed list reaches the lead, whose new version reopens the unapproved tasks", async () => {
  const project = await start(await sameGoal(2));
  const { lead, annotator } = project;
  const cells = { ...bookingCells, "goal.subgoalsComplete": false };
  await toApproved(project, cells);
  const pass = await project.claim(annotator, "annotator");
  await complete(annotator, pass, cells);
  const inbox = async () => (await lead.get(`/projects/${project.slug}/inbox`)).counts.subgoals;
  expect(await inbox()).toBe(1);

  const subgoals = [{ id: "only", text: "Book the table" }];
  expect(await lead.put(`/tasks/${pass.taskId}/goal`, { subgoals })).toEqual({ version: 2, reopened: 1 });
  expect([await inbox(), (await project.gold())[0].goal.subgoals.length]).toEqual([0, 3]);
  const again = await annotator.get(`/passes/${(await project.claim(annotator, "annotator")).id}`);
  expect([again.id, again.run, again.cells["goal.clarity"], again.cells["steps.0.label"].value]).toEqual([
    pass.id,
    null,
    undefined,
    1,
  ]);
});

test("a run with no goal waits out of the queue until a lead gives it one", async () => {
  const { lead, annotator, ...project } = await makeProject(server.admin, {
    runs: [textRun("bare", 2, { goal: { text: "" } })],
  });
  expect(await project.claim(annotator, "annotator")).toBeNull();
  const [{ kind, task }] = (await lead.get(`/projects/${project.slug}/inbox`)).items;
  expect([kind, (await lead.attempt("PUT", `/tasks/${task.id}/goal`, {})).status]).toEqual([
    "needs_goal",
    422,
  ]);
  await lead.put(`/tasks/${task.id}/goal`, { text: "Find the hours" });
  expect((await annotator.get(`/passes/${(await project.claim(annotator, "annotator")).id}`)).goal.text).toBe(
    "Find the hours",
  );
});
