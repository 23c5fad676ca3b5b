import { expect, test } from "vitest";
import { complete, freeze, makeProject } from "../support/project";
import { bookingCells, bookingRun, ternaryCells, textRun } from "../support/runs";
import { RIGHT, work } from "../support/training";
import { runOut, withServer } from "./harness";

const server = withServer();
const noted = (labels, note) => ternaryCells(labels, -1, note);

test("three blind annotators: what all agree on is gold and is audited, and any difference is adjudicated", async () => {
  const { admin } = server;
  const project = await makeProject(admin, {
    workflow: "overlap",
    settings: { overlapAnnotators: 3, auditOneIn: 1 },
    runs: [textRun("agreed", 4), textRun("split", 4)],
    team: ["auditor"],
  });
  const [a, b, c] = await Promise.all(
    [["annotator"], ["annotator", "lead"], ["annotator"]].map((roles) => project.add(roles)),
  );
  const agreed = await work(project, a, "annotator", noted([1, 1, -1, -1], "planted-by-first"));
  expect(agreed.state).toBe("queued");
  const split = await work(project, a, "annotator", noted([1, 0, -1, -1], "planted-by-first"));
  expect(await project.claim(a, "annotator")).toBeNull();

  // A lead who is among the annotators is warned before looking, and refused while blind.
  expect((await b.attempt("GET", `/tasks/${agreed.taskId}/labels`)).body.code).toBe("would-expose");
  const second = await project.claim(b, "annotator");
  expect(second.taskId).toBe(agreed.taskId);
  for (const path of [
    `/passes/${second.id}`,
    `/tasks/${second.taskId}/labels?acknowledge=true`,
    `/passes/${second.id}/comparison`,
  ])
    expect((await b.attempt("GET", path)).text).not.toContain("planted-by-first");
  expect((await complete(b, second, RIGHT)).state).toBe("queued");
  await work(project, b, "annotator", RIGHT);
  expect((await work(project, c, "annotator", RIGHT)).state).toBe("approved");
  expect((await work(project, c, "annotator", noted([1, 1, -1, 0], "Another reason."))).state).toBe(
    "adjudication",
  );

  const { rows, against } = await admin.get(`/tasks/${split.taskId}/adjudication`);
  const votes = rows.flatMap(({ path, votes }) =>
    votes ? [[path, votes.map(({ cell, count }) => [cell.value, count])]] : [],
  );
  expect([against, Object.fromEntries(votes)]).toEqual([
    "annotators",
    {
      "steps.1.label": [
        [1, 2],
        [0, 1],
      ],
      "steps.3.label": [
        [-1, 2],
        [0, 1],
      ],
    },
  ]);
  const rule = (...cells) => admin.attempt("POST", `/tasks/${split.taskId}/adjudication`, { cells });
  expect((await rule({ path: "steps.1.label", value: 1 })).status).toBe(422);
  await rule({ path: "steps.1.label", value: 1 }, { path: "steps.3.label", value: 0 });

  expect(
    (await project.gold()).map(({ gold }) => [
      gold.labels,
      gold.provenance.via,
      gold.provenance.annotators.length,
    ]),
  ).toEqual([
    [[1, 1, -1, -1], "consensus", 3],
    [[1, 1, -1, 0], "adjudication", 3],
  ]);
  const audit = await work(project, project.auditor, "auditor", RIGHT);
  expect((await project.auditor.post(`/passes/${audit.id}/verdict`)).decision).toBe("agree");

  // Each task has three pairs of people: 20 of the 24 pairs of step labels agree.
  const [label] = (await admin.get(`/projects/${project.slug}/agreement`)).fields;
  expect(label.all).toMatchObject({ n: 24, percent: { value: expect.closeTo(20 / 24, 10) } });
  const { id } = await freeze(admin, project.slug, "first");
  const card = (await admin.attempt("GET", `/releases/${id}/download?file=README.md`)).text;
  expect(card).toContain("3 annotators each label a run");
  expect(card).toMatch(/steps\.N\.label.*\b24\b.*83\.3%/);
  expect(card).not.toContain("No task in this release had a finished audit");
});

test("a difference on a goal's cell is raised on one of its runs, and its ruling holds for the other", async () => {
  const { admin } = server;
  const runs = await Promise.all(["one", "two"].map((id) => bookingRun(id, "goal")));
  const project = await makeProject(admin, {
    workflow: "overlap",
    rubric: "computer-use",
    runs,
    team: ["annotator"],
  });
  const other = await project.add(["annotator"]);
  const doubting = { ...bookingCells, "goal.clarity": { value: 4, note: "No name is given." } };
  const states = [];
  for (const [person, cells] of [
    [project.annotator, bookingCells],
    [other, doubting],
  ])
    for (const run of runs) states.push([run.id, await work(project, person, "annotator", cells)]);
  expect(states.slice(2).map(([id, { state }]) => [id, state])).toEqual([
    ["one", "adjudication"],
    ["two", "approved"],
  ]);
  await admin.post(`/tasks/${states[0][1].taskId}/adjudication`, {
    cells: [{ path: "goal.clarity", value: 4 }],
  });
  expect((await project.gold()).map(({ gold }) => gold.cells["goal.clarity"].value)).toEqual([4, 4]);
});

test("in a pilot everyone labels the same runs at once, the lead rules on the differences, and real work waits for its end", async () => {
  const { admin } = server;
  const runs = ["agreed", "split", "alone", "real"].map((id) => textRun(id, 4));
  const project = await makeProject(admin, {
    runs,
    team: ["annotator", "reviewer"],
    settings: { auditOneIn: 1 },
  });
  const { slug, annotator, reviewer } = project;
  const lead = await project.add(["annotator", "lead"]);
  const ids = (await admin.get(`/projects/${slug}/tasks`)).tasks.map(({ id }) => id);
  const pilot = `/projects/${slug}/pilot`;
  expect((await admin.attempt("POST", pilot, { runs: 5 })).body.detail).toMatch(
    /asked for 5, and there are 4/,
  );
  await admin.post(pilot, { ids: ids.slice(0, 3) });
  expect((await admin.attempt("POST", pilot, { runs: 1 })).status).toBe(409);

  const team = [
    [annotator, "annotator"],
    [reviewer, "reviewer"],
    [lead, "annotator"],
  ];
  const passes = await Promise.all(team.map(([person, role]) => project.claim(person, role)));
  expect(passes.map(({ trajectoryId, exercise }) => `${trajectoryId} ${exercise}`)).toEqual(
    Array(3).fill("agreed pilot"),
  );
  await complete(annotator, passes[0], RIGHT);
  for (const id of [ids[0], passes[0].taskId])
    expect((await lead.attempt("GET", `/tasks/${id}/labels?acknowledge=true`)).body.code).toBe("blind");
  await complete(reviewer, passes[1], RIGHT);
  await complete(lead, passes[2], RIGHT);
  await work(project, annotator, "annotator", RIGHT);
  await work(project, reviewer, "reviewer", noted([1, 0, -1, -1], "Wrong."));
  await work(project, annotator, "annotator", RIGHT);
  const unfinished = await project.claim(lead, "annotator");
  expect(await project.claim(annotator, "annotator")).toBeNull();
  expect((await admin.get(pilot)).pilot).toMatchObject({
    fields: [],
    runs: [{ submitted: 3, differences: null }, { submitted: 2 }, { submitted: 1 }],
  });

  await admin.post(`${pilot}/close`);
  // Closing again changes nothing.
  expect(await admin.post(`${pilot}/close`)).toMatchObject({
    runs: [
      { state: "approved", differences: { differing: 0, compared: 5 } },
      { state: "adjudication", differences: { differing: 1, compared: 5 } },
      { state: "queued", differences: null },
    ],
    fields: [
      { label: "Step label", n: 8, differing: 1, agreement: { value: 7 / 8 } },
      { n: 2, differing: 0 },
    ],
  });
  expect((await lead.attempt("POST", `/passes/${unfinished.id}/submit`, {})).body.code).toBe("lease-lost");
  await lead.post(`/tasks/${ids[1]}/adjudication`, {
    cells: [{ path: "steps.1.label", value: 0, note: "It only looks around." }],
  });
  expect((await annotator.get(`/projects/${slug}/feedback`)).total).toBe(1);
  expect((await annotator.get(`/projects/${slug}/queues`)).queues[0].emptyBecause).toBe("pilot");
  expect((await project.gold()).map(({ id, gold }) => [id, gold.labels, gold.provenance.audit])).toEqual([
    ["agreed", [1, 1, -1, -1], null],
    ["split", [1, 0, -1, -1], null],
  ]);

  await admin.post(`${pilot}/end`);
  expect(await project.claim(annotator, "annotator")).toMatchObject({ taskId: ids[2] });
  expect((await admin.get(`/projects/${slug}/progress`)).total).toBe(4);
});

const publishField = async (admin, slug) => {
  const { rubric } = await admin.get(`/projects/${slug}`);
  const added = { scope: "run", key: "pages", label: "Pages", question: "How many?", type: "count" };
  await admin.put(`/projects/${slug}/rubric`, { rubric: { ...rubric, fields: [...rubric.fields, added] } });
};
const asksPages = async (person, pass) =>
  (await person.get(`/passes/${pass.id}`)).rubric.fields.some(({ key }) => key === "pages");

test("a task restored between two annotators keeps the rubric that the first answered", async () => {
  const { admin } = server;
  const project = await makeProject(admin, {
    workflow: "overlap",
    runs: [textRun("run", 4)],
    team: ["annotator"],
  });
  const other = await project.add(["annotator"]);
  const { taskId } = await work(project, project.annotator, "annotator", RIGHT);
  await admin.post(`/tasks/${taskId}/archive`);
  await publishField(admin, project.slug);
  await admin.post(`/tasks/${taskId}/reopen`);
  expect(await asksPages(other, await project.claim(other, "annotator"))).toBe(false);
});

test("a pilot's passes are their owners' whatever their role, stay blind, and outlast adoption and a new rubric", async () => {
  const { admin } = server;
  const gold = { cells: { "run.result": { value: 1 } } };
  const project = await makeProject(admin, {
    runs: [textRun("piloted", 4, { gold }), textRun("left", 4)],
    team: ["annotator", "reviewer"],
  });
  const { slug, annotator, reviewer } = project;
  const lead = await project.add(["annotator", "lead"]);
  const {
    runs: [{ id }],
  } = await admin.post(`/projects/${slug}/pilot`, { runs: 2 });
  const copy = await work(project, annotator, "annotator", RIGHT);
  await work(project, reviewer, "reviewer", noted([1, 0, -1, -1], "Wrong."));
  const [signal] = (await admin.get(`/projects/${slug}/signals`)).signals;
  expect((await admin.attempt("POST", `/signals/${signal.id}/adopt`, {})).body.detail).toMatch(/pilot/);

  const lapsed = await project.claim(lead, "annotator");
  await runOut(server, lapsed);
  await lead.get(`/projects/${slug}/queues`);
  await lead.get(`/tasks/${copy.taskId}/labels?acknowledge=true`);
  expect((await lead.attempt("PATCH", `/passes/${lapsed.id}`, { edits: [] })).body.code).toBe("lease-lost");
  expect((await project.claim(lead, "annotator")).trajectoryId).toBe("left");

  await publishField(admin, slug);
  await admin.post(`/projects/${slug}/pilot/close`);
  await admin.post(`/tasks/${id}/adjudication`, { cells: [{ path: "steps.1.label", value: 1 }] });
  const [{ passId }] = (await reviewer.get(`/projects/${slug}/feedback`)).tasks;
  expect((await reviewer.get(`/passes/${passId}`)).cells["steps.1.label"].value).toBe(0);
  expect((await reviewer.get(`/tasks/${id}/steps/1`)).index).toBe(1);
  await admin.post(`/projects/${slug}/pilot/end`);
  expect(await asksPages(annotator, await project.claim(annotator, "annotator"))).toBe(true);
});
