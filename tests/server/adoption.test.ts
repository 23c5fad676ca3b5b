import { describe, expect, test } from "vitest";
import { lines } from "../support/files";
import { complete, edit, importFile, makeProject } from "../support/project";
import { ternaryCells, textRun } from "../support/runs";
import { toApproved } from "../support/stages";
import { withServer } from "./harness";

const server = withServer();

const cellsOf = (labels) =>
  Object.fromEntries(
    labels.flatMap((value, step) => (value === null ? [] : [[`steps.${step}.label`, { value }]])),
  );
const labelled = (id, labels = [1, -1, null], more = {}) =>
  textRun(id, labels.length, { labels: cellsOf(labels), ...more });

async function withLabels(runs, options = {}) {
  const project = await makeProject(server.admin, { runs, team: ["lead"], ...options });
  const list = (person = project.lead) => person.get(`/projects/${project.slug}/signals`);
  const [{ id }] = (await list()).signals;
  return {
    ...project,
    id,
    list,
    set: async () => (await list()).signals[0],
    adopt: (body = {}, person = project.lead) => person.post(`/signals/${id}/adopt`, body),
    taskOf: async (externalId) =>
      (
        await server.runtime.db.task.findFirstOrThrow({
          where: { project: { slug: project.slug }, trajectory: { externalId } },
        })
      ).id,
  };
}

test("a set becomes gold once, exactly as given, with its provenance and an event", async () => {
  const runs = [labelled("a"), labelled("b", [-1, 1, -1]), textRun("unlabelled")];
  const { lead, set, adopt, gold, taskOf } = await withLabels(runs, {
    settings: { propagation: "first-error" },
  });
  expect(await set()).toMatchObject({ name: "Imported labels", runs: 2, adoptable: 2, adopted: 0 });

  const answers = await Promise.all([adopt(), adopt()]);
  expect(answers[0].adopted + answers[1].adopted).toBe(2);
  expect(await adopt()).toMatchObject({ adopted: 0, remaining: 0, misfits: [] });
  expect(await set()).toMatchObject({ runs: 2, adoptable: 0, adopted: 2 });

  const [a, b] = (await gold()).map((record) => record.gold);
  expect([a.labels, b.labels]).toEqual([
    [1, -1, null],
    [-1, 1, -1],
  ]);
  expect(a.cells["steps.1.label"]).toMatchObject({ origin: "root", root: 1 });
  expect(a.provenance).toMatchObject({
    via: "adoption",
    adopter: expect.stringMatching(/^person-/),
    adoptedFrom: { name: "Imported labels", source: "goldstep" },
  });
  expect((await lead.get(`/tasks/${await taskOf("a")}`)).detail.events).toMatchObject([
    {
      type: "adopted",
      actor: { id: lead.id },
      data: { from: "queued", to: "approved", name: "Imported labels" },
    },
  ]);
});

test("nothing is adopted over work, gold or a missing goal, and each run says why", async () => {
  const ids = ["gold", "submitted", "skipped", "held", "archived", "free"];
  const project = await withLabels(
    [...ids.map((id) => labelled(id)), labelled("goalless", [1], { goal: { text: "" } })],
    { team: ["lead", "annotator", "reviewer"] },
  );
  const { lead, annotator, claim, set, adopt, gold, taskOf } = project;
  await toApproved(project, ternaryCells([0, 0, 0]));
  await complete(annotator, await claim(annotator, "annotator"), ternaryCells([1, 1, 1]));
  const skipped = await claim(annotator, "annotator");
  await edit(annotator, skipped, { "steps.0.label": 0 });
  await annotator.post(`/passes/${skipped.id}/skip`);
  const held = await claim(annotator, "annotator");
  await lead.post(`/tasks/${await taskOf("archived")}/archive`);

  const blocked = { gold: 1, worked: 2, held: 1, parked: 1, needsGoal: 1, reopened: 0, unfit: 0 };
  expect(await set()).toMatchObject({ runs: 7, adoptable: 1, blocked });
  expect((await adopt()).adopted).toBe(1);
  expect((await gold()).map(({ id, gold }) => [id, gold.labels[0]])).toEqual([
    ["gold", 0],
    ["free", 1],
  ]);
  expect((await complete(annotator, held, ternaryCells([1, 1, 1]))).state).toBe("awaiting_review");

  for (const [method, path] of [
    ["GET", `/projects/${project.slug}/signals`],
    ["POST", `/signals/${project.id}/adopt`],
  ])
    expect((await annotator.attempt(method, path)).status).toBe(403);
  expect((await lead.attempt("POST", "/signals/none/adopt")).status).toBe(404);
});

test("cells that do not fit the rubric are reported, and are not gold", async () => {
  const odd = { "steps.0.label": { value: 1 }, "steps.1.label": { value: 4 }, "run.mood": { value: "calm" } };
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`run.f${n + 10}`, { value: 1 }]));
  const { set, adopt, gold } = await withLabels([
    textRun("partly", 2, { labels: odd }),
    textRun("unfit", 1, { labels: many }),
  ]);
  const { misfits, ...counts } = await set();
  expect(counts).toMatchObject({ adoptable: 1, blocked: { unfit: 1 } });
  expect(misfits).toHaveLength(21);
  expect(misfits).toEqual(
    expect.arrayContaining([
      { field: "steps.*.label", cause: "value", cells: 1 },
      { field: "run.mood", cause: "unknown", cells: 1 },
      { field: "other", cause: "unknown", cells: 12 },
    ]),
  );
  expect(await adopt()).toMatchObject({ adopted: 1, misfits, remaining: 0 });
  expect((await gold()).map(({ gold }) => Object.keys(gold.cells))).toEqual([["steps.0.label"]]);
});

test("a lead's blind pass keeps its task, and the other runs of its goal, out of counts and adoption", async () => {
  const goal = { text: "Find the hours", subgoals: [{ id: "s1", text: "Search" }] };
  const secret = { goal, labels: { ...cellsOf([1]), "run.secret": { value: 1 } } };
  const { add, claim, list, adopt } = await withLabels(
    [textRun("mine", 1, secret), textRun("sibling", 1, secret), labelled("other")],
    { rubric: "computer-use" },
  );
  const both = await add(["lead", "annotator"]);
  await claim(both, "annotator");
  expect(await list(both)).toMatchObject({
    withheld: 2,
    signals: [{ runs: 1, adoptable: 1, blocked: { held: 0 }, misfits: [] }],
  });
  expect(await adopt({}, both)).toMatchObject({ adopted: 1, misfits: [], withheld: 2 });
  expect((await list()).signals).toMatchObject([{ runs: 3, adoptable: 1, adopted: 1, blocked: { held: 1 } }]);
});

test("a large set goes in batches, which a caller may resume from anywhere", async () => {
  const { slug, set, adopt } = await withLabels([labelled("first")]);
  const runs = Array.from({ length: 1099 }, (_, n) => labelled(`run-${n}`, [1]));
  await importFile(server.admin, slug, "more.jsonl", lines(...runs));
  const first = await adopt();
  expect(first).toMatchObject({ adopted: 1000, remaining: 100 });
  expect(await adopt({ after: first.next + 90 })).toMatchObject({ adopted: 10, remaining: 0 });
  expect(await adopt()).toMatchObject({ adopted: 90, remaining: 0 });
  expect(await set()).toMatchObject({ adopted: 1100, adoptable: 0 });
});

describe("adopted gold, which has no passes", () => {
  async function adopted(options) {
    const project = await withLabels([labelled("a")], { settings: { auditOneIn: 1 }, ...options });
    await project.adopt();
    return { ...project, task: `/tasks/${await project.taskOf("a")}`, base: `/projects/${project.slug}` };
  }

  test("is shown, archived, restored and ruled on, and stays out of audits and agreement", async () => {
    const { lead, gold, set, task, base } = await adopted({});
    const before = await gold();
    expect(await lead.get(`${task}/labels`)).toMatchObject({ gold: cellsOf([1, -1]), revisions: [] });
    await lead.post(`${task}/archive`);
    expect(await gold()).toEqual([]);
    await lead.post(`${task}/reopen`);
    expect(await gold()).toEqual(before);

    await lead.post(`${task}/escalate`);
    expect((await lead.get(`${base}/inbox`)).items).toMatchObject([{ kind: "adjudication" }]);
    expect(await lead.get(`${task}/adjudication`)).toMatchObject({ against: null, mayAdjudicate: true });
    await lead.post(`${task}/adjudication`, { cells: [{ path: "steps.0.label", value: 0 }] });
    expect((await gold())[0].gold).toMatchObject({
      labels: [0, -1, null],
      provenance: {
        via: "adjudication",
        adopter: before[0].gold.provenance.adopter,
        adoptedFrom: { name: "Imported labels" },
        contested: ["steps.0.label"],
      },
    });

    expect(await set()).toMatchObject({ adopted: 1 });
    expect((await lead.get(`${base}/inbox`)).items).toEqual([]);
    expect(await lead.get(`${base}/progress`)).toMatchObject({ gold: 1 });
    expect(await lead.post(`${base}/audit-draws`)).toEqual({ pool: 0, drawn: 0 });
    expect(await lead.get(`${base}/agreement`)).toMatchObject({
      tasks: 0,
      audits: { waiting: 0, undrawn: 0 },
    });
  });

  test("once started again is left to the team, whose gold owes nothing to it", async () => {
    const project = await adopted({ team: ["lead", "annotator", "reviewer"] });
    const { lead, gold, set, adopt, task, base } = project;
    await lead.post(`${task}/reopen`);
    expect(await set()).toMatchObject({ adoptable: 0, adopted: 0, blocked: { reopened: 1 } });
    expect((await adopt()).adopted).toBe(0);

    await toApproved(project, ternaryCells([1, 1, 1]));
    const { provenance } = (await gold())[0].gold;
    expect([provenance.via, provenance.adoptedFrom]).toEqual(["review", undefined]);
    expect(await set()).toMatchObject({ adopted: 0, blocked: { gold: 1 } });
    expect(await lead.get(`${base}/agreement`)).toMatchObject({ tasks: 1, audits: { waiting: 1 } });
  });
});
