import { describe, expect, test } from "vitest";
import { complete, makeProject } from "../support/project";
import { bookingCells, bookingRun, ternaryCells, textRun } from "../support/runs";
import { withServer } from "./harness";

const server = withServer();
const runs = (count, steps = 3) =>
  Array.from({ length: count }, (_, index) => textRun(`run-${index}`, steps));

async function submit(project, role, cells, person = project[role]) {
  const pass = await project.claim(person, role);
  await complete(person, pass, cells);
  return pass;
}

/** Takes the next task through both blind passes and the verdict. */
async function review(project, first, second = first, conceded = []) {
  const annotation = await submit(project, "annotator", first);
  const pass = await submit(project, "reviewer", second);
  const { decision } = await project.reviewer.post(`/passes/${pass.id}/verdict`, { conceded });
  return { annotation, pass, decision };
}

const agreement = (project, person = project.lead) => person.get(`/projects/${project.slug}/agreement`);
const fieldOf = (report, name) => report.fields.find(({ scope, key }) => `${scope}.${key}` === name);
const correct = ternaryCells([1, 1, 1]);

describe("progress", () => {
  test("counts tasks by state for any member, and only leads get agreement", async () => {
    const project = await makeProject(server.admin, { runs: runs(4) });
    await review(project, correct);
    await submit(project, "annotator", correct);

    const progress = await project.auditor.get(`/projects/${project.slug}/progress`);
    expect(progress).toMatchObject({
      total: 4,
      gold: 1,
      withheld: 0,
      states: { approved: 1, awaiting_review: 1, queued: 2, rework: 0 },
    });
    expect((await project.auditor.attempt("GET", `/projects/${project.slug}/agreement`)).status).toBe(403);

    const other = await makeProject(server.admin, { team: ["lead"] });
    for (const report of ["progress", "agreement"]) {
      expect((await other.lead.attempt("GET", `/projects/${project.slug}/${report}`)).status).toBe(404);
    }
    expect(await other.lead.get(`/projects/${other.slug}/progress`)).toMatchObject({ total: 0, gold: 0 });
    expect(fieldOf(await agreement(other), "step.label").all).toMatchObject({
      n: 0,
      percent: { value: null, reason: expect.any(String) },
    });
  });
});

describe("agreement", () => {
  test("counts first blind submissions, whatever was conceded or reworked since", async () => {
    const project = await makeProject(server.admin, {
      runs: runs(3, 4),
      team: ["lead", "annotator", "reviewer"],
    });
    const conceded = [{ path: "steps.3.label", note: "It does help." }];
    expect(
      (await review(project, ternaryCells([1, 1, 1, 1]), ternaryCells([1, 1, 1, 0]), conceded)).decision,
    ).toBe("approved");

    const { annotation, pass, decision } = await review(
      project,
      ternaryCells([1, -1, null, null]),
      ternaryCells([1, -1, 0, 1]),
    );
    expect(decision).toBe("rework");
    await complete(project.annotator, annotation, { "steps.2.label": 0, "steps.3.label": 1 });
    expect((await project.reviewer.post(`/passes/${pass.id}/verdict`, {})).decision).toBe("approved");
    await submit(project, "annotator", ternaryCells([0, 0, 0, 0]));

    const report = await agreement(project);
    expect(report.tasks).toBe(2);
    expect(report.fields.map(({ key }) => key)).toEqual(["label", "result"]);
    const { all, withoutInherited } = fieldOf(report, "step.label");
    // One side gave +1 five times and -1 three times; the other +1 five times and -1 once.
    const chance = (5 * 5 + 3 * 1) / 64;
    expect(all).toMatchObject({ n: 8, clusters: 2, percent: { value: 5 / 8 } });
    expect(all.cohenKappa.value).toBeCloseTo((5 / 8 - chance) / (1 - chance));
    expect(withoutInherited).toMatchObject({ n: 6, percent: { value: expect.closeTo(5 / 6) } });
    expect(fieldOf(report, "run.result").all).toMatchObject({
      n: 2,
      cohenKappa: { value: null, reason: expect.stringContaining("Every rating") },
    });

    await project.lead.post(`/tasks/${annotation.taskId}/reopen`);
    expect(fieldOf(await agreement(project), "step.label").all.n).toBe(4);
  });

  test("counts a shared goal once, as first judged, and skips cells that apply on one side", async () => {
    const project = await makeProject(server.admin, {
      rubric: "computer-use",
      runs: [
        await bookingRun("a", "book"),
        { ...(await bookingRun("b", "book")), policy: { name: "other" } },
      ],
      team: ["lead", "annotator", "reviewer"],
    });
    const withoutGoal = Object.fromEntries(
      Object.entries(bookingCells).filter(([path]) => !path.startsWith("goal.")),
    );
    const clarity = { "goal.clarity": { value: 4, note: "No party size." } };
    const { annotation, pass } = await review(project, bookingCells, { ...bookingCells, ...clarity });
    await project.annotator.patch(`/passes/${annotation.id}`, {
      edits: [{ id: "agree", path: "goal.clarity", ...clarity["goal.clarity"] }],
    });
    await project.annotator.post(`/passes/${annotation.id}/submit`);
    await project.reviewer.post(`/passes/${pass.id}/verdict`, {});
    await review(project, withoutGoal, { ...withoutGoal, "steps.2.subgoal": "none" });

    const report = await agreement(project);
    expect(report.tasks).toBe(2);
    expect(fieldOf(report, "goal.clarity").all).toMatchObject({ n: 1, percent: { value: 0 } });
    expect(fieldOf(report, "step.subgoal").all).toMatchObject({
      n: 8,
      clusters: 1,
      percent: { value: 7 / 8 },
    });
    expect(fieldOf(report, "step.feasible").all.n).toBe(5);
    expect(fieldOf(report, "step.coherence").all.n).toBe(6);
    expect(fieldOf(report, "subgoal.attempts")).toBeUndefined();
  });
});

describe("audits", () => {
  test("follows approvals from the draw to the verdict", async () => {
    const project = await makeProject(server.admin, { runs: runs(5), settings: { auditOneIn: 2 } });
    for (let task = 0; task < 5; task++) await review(project, correct);
    expect((await agreement(project)).audits).toMatchObject({
      waiting: 2,
      undrawn: 1,
      rate: { value: null, n: 0 },
    });

    await project.lead.post(`/projects/${project.slug}/audit-draws`);
    for (const cells of [correct, ternaryCells([1, 0, 1], 0)]) {
      const pass = await submit(project, "auditor", cells);
      await project.auditor.post(`/passes/${pass.id}/verdict`, {});
    }
    await project.claim(project.auditor, "auditor");

    const report = await agreement(project);
    expect(report.audits).toMatchObject({
      waiting: 0,
      auditing: 1,
      agree: 1,
      disagree: 1,
      undrawn: 0,
      rate: { value: 0.5, n: 2, clusters: 2 },
      latest: [
        { decision: "disagree", differing: 2, compared: 4, auditor: "auditor" },
        { decision: "agree", differing: 0, compared: 4 },
      ],
    });
    expect(report.audits.rate.low).toBeLessThan(0.1);
    expect(report.audits.rate.high).toBeGreaterThan(0.9);
    expect(fieldOf(report, "step.label").all).toMatchObject({ n: 15, percent: { value: 1 } });
  });

  test("a lead with an open audit gets no figure that includes its task", async () => {
    const project = await makeProject(server.admin, { runs: runs(1), settings: { auditOneIn: 1 } });
    const both = await project.add(["lead", "auditor"]);
    await review(project, correct);
    const pass = await project.claim(both, "auditor");

    const report = await agreement(project, both);
    expect(report).toMatchObject({ tasks: 0, withheld: 1, audits: { auditing: 0 } });
    expect(fieldOf(report, "step.label").all.n).toBe(0);
    expect(await both.get(`/projects/${project.slug}/progress`)).toMatchObject({
      total: 1,
      gold: 0,
      withheld: 1,
      states: { approved: 0 },
    });
    expect(await agreement(project)).toMatchObject({ tasks: 1, withheld: 0, audits: { auditing: 1 } });

    await complete(both, pass, correct);
    expect(await agreement(project, both)).toMatchObject({ tasks: 1, withheld: 0 });
  });
});
