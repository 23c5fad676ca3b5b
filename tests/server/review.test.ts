import { describe, expect, test } from "vitest";
import { complete, edit, makeProject } from "../support/project";
import { ternaryCells, textRun } from "../support/runs";
import { toApproved, toComparison } from "../support/stages";
import { runOut, withServer } from "./harness";

const server = withServer();
const start = (settings = {}, { count = 1, steps = 3, ...more } = {}) =>
  makeProject(server.admin, {
    settings,
    runs: Array.from({ length: count }, (_, n) => textRun(`run-${n}`, steps)),
    ...more,
  });
const task = (id) => server.admin.get(`/tasks/${id}`);
const clean = ternaryCells([1, 1, 1]);
const doubtful = ternaryCells([1, 0, 1]);

describe("the gate", () => {
  test.each([
    [20, "approved"],
    [19, "rework"],
  ])("one differing label of %i gives %s", async (steps, decision) => {
    const project = await start({}, { steps });
    const ones = Array(steps).fill(1);
    const { verdict } = await toComparison(project, ternaryCells(ones), ternaryCells(ones.with(4, 0)));
    expect(await verdict()).toBe(decision);
    expect((await project.gold()).map(({ gold }) => gold.labels)).toEqual(
      decision === "approved" ? [ones] : [],
    );
  });

  test("all-opposite labels trip it", async () => {
    const { verdict } = await toComparison(
      await start(),
      ternaryCells([1, -1, 1]),
      ternaryCells([-1, 1, -1]),
    );
    expect(await verdict()).toBe("rework");
  });

  test("one reason concedes a root with all that inherits from it", async () => {
    const project = await start();
    const { verdict } = await toComparison(project, ternaryCells([-1, null, null]), clean);
    expect(await verdict({ conceded: [{ path: "steps.0.label", note: "I missed that." }] })).toBe("approved");
    const [{ gold }] = await project.gold();
    expect(gold).toMatchObject({ labels: [-1, -1, -1], firstError: 0, provenance: { via: "review" } });
    expect(gold.provenance.contested).toHaveLength(3);
  });

  test.each([
    [{}, { path: "steps.1.label", note: " " }],
    [{}, { path: "steps.0.label", note: "It agrees already." }],
    [{ allowConcessions: false }, { path: "steps.1.label", note: "Fair." }],
  ])("a concession is refused with settings %j: %j", async (settings, concession) => {
    const project = await start(settings);
    const { review, taskId } = await toComparison(project, clean, doubtful);
    expect(
      (await project.reviewer.attempt("POST", `/passes/${review.id}/verdict`, { conceded: [concession] }))
        .status,
    ).toBe(422);
    expect((await task(taskId)).state).toBe("comparing");
  });
});

describe("rework", () => {
  test("shows the disputed cells alone, and the same reviewer compares the new revision", async () => {
    const project = await start({}, { count: 2 });
    const { annotator, reviewer } = project;
    const theirs = { ...ternaryCells([0, 0, 1]), "steps.2.label": { value: 1, note: "An aside." } };
    const { annotation, review, verdict } = await toComparison(project, clean, theirs);
    const body = {
      conceded: [{ path: "steps.0.label", note: "Fair." }],
      notes: [{ path: "steps.1.label", note: "See the result." }],
      note: "One left.",
    };
    expect(await verdict(body)).toBe("rework");

    expect(await project.claim(annotator, "annotator")).toMatchObject({
      id: annotation.id,
      status: "rework",
    });
    const view = await annotator.get(`/passes/${annotation.id}`);
    expect(view.rework).toMatchObject({
      note: "One left.",
      disputes: [{ path: "steps.1.label", reviewer: { value: 0 }, remark: "See the result." }],
    });
    expect(JSON.stringify(view)).not.toContain("An aside.");

    // A late retry of the first submission must not submit the rework.
    expect((await annotator.post(`/passes/${annotation.id}/submit`, { submissions: 0 })).state).toBe(
      "rework",
    );
    expect((await annotator.attempt("POST", `/passes/${annotation.id}/submit`)).body.cells).toMatchObject([
      { path: "steps.1.label" },
    ]);
    await complete(annotator, annotation, { "steps.1.label": 0 });
    expect(await project.claim(reviewer, "reviewer")).toMatchObject({ id: review.id, status: "comparing" });
    expect(await verdict()).toBe("approved");
    expect((await project.gold())[0].gold).toMatchObject({
      labels: [1, 0, 1],
      provenance: { reworkRounds: 1 },
    });
  });

  test("that fails the gate again is adjudicated, cell by cell", async () => {
    const project = await start();
    const { annotation, taskId, verdict } = await toComparison(project, clean, doubtful);
    await verdict();
    await complete(project.annotator, annotation, {
      "steps.1.label": { note: "I keep it." },
      "steps.2.label": 0,
    });
    expect(await verdict()).toBe("adjudication");

    const rule = (...cells) => project.lead.attempt("POST", `/tasks/${taskId}/adjudication`, { cells });
    const first = { path: "steps.1.label", value: -1, note: "Neither: it is wrong." };
    expect((await rule(first)).body.cells).toMatchObject([{ path: "steps.2.label" }]);
    expect((await rule(first, { path: "steps.2.label", value: 5 })).status).toBe(422);
    expect((await rule(first, { path: "steps.2.label", value: 1 })).body.state).toBe("approved");
    expect((await project.gold())[0].gold).toMatchObject({
      labels: [1, -1, 1],
      provenance: { via: "adjudication", selfAdjudicated: false },
    });
    expect((await task(taskId)).detail.events.map(({ type }) => type).join(" ")).toBe(
      "claimed submitted claimed submitted verdict submitted verdict labels-viewed adjudicated",
    );
  });
});

describe("nothing is stranded", () => {
  test.each([
    [
      "a comparison's owner is removed",
      false,
      (project) => project.lead.delete(`/projects/${project.slug}/members/${project.reviewer.id}`),
    ],
    [
      "a rework's owner is removed",
      true,
      (project) => project.lead.delete(`/projects/${project.slug}/members/${project.annotator.id}`),
    ],
    ["a comparison is overdue", false, (_, stage) => runOut(server, stage.review)],
    ["a rework is overdue", true, (_, stage) => runOut(server, stage.annotation)],
    [
      "a lead releases a rework",
      true,
      (project, stage) => project.lead.post(`/tasks/${stage.taskId}/release`),
    ],
  ])("when %s, it goes to adjudication", async (_, inRework, happen) => {
    const project = await start();
    const stage = await toComparison(project, clean, doubtful);
    if (inRework) await stage.verdict();
    await happen(project, stage);
    expect((await project.lead.get(`/projects/${project.slug}/inbox`)).items).toMatchObject([
      { kind: "adjudication" },
    ]);
    await project.lead.post(`/tasks/${stage.taskId}/adjudication`, {
      cells: [{ path: "steps.1.label", value: 0 }],
    });
    expect((await project.gold())[0].gold.labels).toEqual([1, 0, 1]);
  });

  test("a lead adjudicates their own work only where no other lead is left", async () => {
    const project = await start({ reworkRounds: 0 }, { team: ["lead", "annotator"] });
    project.reviewer = await project.add(["reviewer", "lead"]);
    const { taskId, verdict } = await toComparison(project, clean, doubtful);
    await verdict();
    const rule = () =>
      project.reviewer.attempt("POST", `/tasks/${taskId}/adjudication`, {
        cells: [{ path: "steps.1.label", value: 0 }],
      });
    expect((await rule()).status).toBe(403);
    await server.admin.delete(`/projects/${project.slug}/members/${project.lead.id}`);
    expect((await rule()).status).toBe(200);
    expect((await project.gold())[0].gold.provenance.selfAdjudicated).toBe(true);
  });
});

describe("audits", () => {
  const audits = async (project) =>
    (await project.lead.get(`/projects/${project.slug}/tasks`)).tasks.filter(({ audit }) => audit);

  test("one of each five approvals is drawn, and a lead can draw from the remainder", async () => {
    const project = await start({}, { count: 12 });
    const counts = [];
    for (let done = 0; done < 12; done++) {
      await toApproved(project, clean);
      counts.push((await audits(project)).length);
    }
    expect(counts).toEqual([0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2]);
    const draw = () => project.lead.post(`/projects/${project.slug}/audit-draws`);
    expect([await draw(), await draw()]).toEqual([
      { pool: 2, drawn: 1 },
      { pool: 0, drawn: 0 },
    ]);
    const [{ id }] = await audits(project);
    expect((await task(id)).detail.events.at(-1)).toMatchObject({ type: "audit-drawn", data: { of: 5 } });
    expect(await project.gold()).toHaveLength(12);
  });

  test.each([
    ["1 of 20 cells", ternaryCells([0, ...Array(18).fill(1)]), "agree", "approved"],
    ["2 of 20 cells", ternaryCells([0, 0, ...Array(17).fill(1)]), "disagree", "adjudication"],
    ["the result alone", ternaryCells(Array(19).fill(1), -1), "agree", "adjudication"],
  ])("an audit that differs on %s", async (_, cells, decision, state) => {
    const project = await start({ auditOneIn: 1 }, { steps: 19 });
    const { taskId } = await toApproved(project, ternaryCells(Array(19).fill(1)));
    const audit = await project.claim(project.auditor, "auditor");
    await complete(project.auditor, audit, cells);
    expect(await project.auditor.post(`/passes/${audit.id}/verdict`, {})).toMatchObject({ decision, state });
    expect(await project.gold()).toHaveLength(state === "approved" ? 1 : 0);
    if (state === "approved") return;

    const { rows, against } = await project.lead.get(`/tasks/${taskId}/adjudication`);
    const rulings = rows
      .filter(({ status }) => status === "disagree")
      .map(({ path, reviewer }) => ({ path, value: reviewer.value }));
    expect([
      against,
      await project.lead.post(`/tasks/${taskId}/adjudication`, { cells: rulings }),
    ]).toMatchObject(["auditor", { state: "approved", audit: decision }]);
    expect((await project.gold())[0].gold.cells[rulings[0].path].value).toBe(rulings[0].value);
    expect(await project.claim(project.auditor, "auditor")).toBeNull();
  });

  test("a finding stands even if the auditor never closes the comparison", async () => {
    const project = await start({ auditOneIn: 1 });
    const { taskId } = await toApproved(project, clean);
    const audit = await project.claim(project.auditor, "auditor");
    await complete(project.auditor, audit, doubtful);
    await runOut(server, audit);
    await project.lead.get(`/projects/${project.slug}/inbox`);
    expect(await task(taskId)).toMatchObject({ state: "adjudication", audit: "disagree" });
  });
});

describe("a lead", () => {
  test("finds a flagged task in the inbox and returns it to where it was", async () => {
    const { lead, reviewer, annotator, ...project } = await start();
    await complete(annotator, await project.claim(annotator, "annotator"), clean);
    const review = await project.claim(reviewer, "reviewer");
    await reviewer.post(`/passes/${review.id}/flag`, { reason: "The output is cut off." });
    expect(await project.claim(reviewer, "reviewer")).toBeNull();
    expect((await lead.get(`/projects/${project.slug}/inbox`)).items).toMatchObject([
      { kind: "flagged", reason: "The output is cut off." },
    ]);
    expect((await lead.post(`/tasks/${review.taskId}/reopen`)).state).toBe("awaiting_review");
    expect((await project.claim(reviewer, "reviewer")).id).toBe(review.id);
  });

  test("reassigns a draft to an eligible member only", async () => {
    const { lead, annotator, reviewer, ...project } = await start();
    const other = await project.add(["annotator"]);
    const { taskId, id } = await project.claim(annotator, "annotator");
    expect((await task(taskId)).detail.candidates.map((person) => person.id)).toEqual([other.id]);
    expect((await lead.attempt("POST", `/tasks/${taskId}/reassign`, { userId: reviewer.id })).status).toBe(
      403,
    );
    await edit(annotator, { id }, { "steps.0.label": 1 });
    await lead.post(`/tasks/${taskId}/reassign`, { userId: other.id });
    expect((await project.claim(other, "annotator")).taskId).toBe(taskId);
    expect((await annotator.attempt("POST", `/passes/${id}/submit`)).body.code).toBe("lease-lost");
  });

  test("takes gold out by archiving, corrects it by adjudication, and has it redone by reopening", async () => {
    const project = await start();
    const { lead } = project;
    const { taskId, annotation } = await toApproved(project, clean);
    const labels = async () => (await project.gold()).map(({ gold }) => gold.labels);
    await lead.post(`/tasks/${taskId}/archive`);
    expect(await labels()).toEqual([]);
    await lead.post(`/tasks/${taskId}/reopen`);
    await lead.post(`/tasks/${taskId}/escalate`);
    await lead.post(`/tasks/${taskId}/adjudication`, { cells: [{ path: "steps.2.label", value: 0 }] });
    expect(await labels()).toEqual([[1, 1, 0]]);

    const strands = async () => (await lead.get(`/tasks/${taskId}`)).detail.restartStrands;
    expect(await strands()).toBe(true);
    expect((await lead.post(`/tasks/${taskId}/reopen`)).state).toBe("queued");
    expect([await labels(), (await project.claim(project.annotator, "annotator")).id]).toEqual([
      [],
      annotation.id,
    ]);
    await complete(project.annotator, annotation, doubtful);
    expect(await project.claim(project.reviewer, "reviewer")).toBeNull();
    expect((await lead.attempt("POST", `/tasks/${taskId}/escalate`)).status).toBe(409);
    const fresh = await project.add(["reviewer"]);
    expect(await strands()).toBe(false);
    const review = await project.claim(fresh, "reviewer");
    await complete(fresh, review, doubtful);
    await fresh.post(`/passes/${review.id}/verdict`);
    expect(await labels()).toEqual([[1, 0, 1]]);
  });
});
