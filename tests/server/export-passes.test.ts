import { expect, test } from "vitest";
import { download, jsonLines } from "../support/exports";
import { complete, edit, makeProject } from "../support/project";
import { bookingCells, bookingRun, ternaryCells, textRun } from "../support/runs";
import { withServer } from "./harness";

const server = withServer();
const passesOf = async (client, slug, more = "") =>
  jsonLines(await download(client, slug, `?format=passes${more}`));
const pseudonym = expect.stringMatching(/^person-\w{10}$/);
const time = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]{12}Z$/);

test("a line holds a task's whole history, under pseudonyms unless names are asked for", async () => {
  const runs = [
    textRun("a", 2, { labels: { "steps.0.label": { value: 0 } } }),
    textRun("b", 2),
    textRun("c", 2),
  ];
  const { slug, add, claim, gold } = await makeProject(server.admin, {
    runs,
    team: [],
    settings: { auditOneIn: 0 },
  });
  const annotator = await add(["annotator"], 'Annotator "A"');
  const reviewer = await add(["reviewer"], 'Annotator "A"');

  const pass = await claim(annotator, "annotator");
  await complete(annotator, pass, ternaryCells([1, 1], 1));
  await server.admin.post(`/tasks/${pass.taskId}/reassign`, { userId: reviewer.id });
  const review = await claim(reviewer, "reviewer");
  await complete(reviewer, review, ternaryCells([0, 0], 1));
  await reviewer.post(`/passes/${review.id}/verdict`, { conceded: [], note: "Neither page helps." });
  await complete(annotator, pass, {
    "steps.0.label": 0,
    "steps.1.label": { value: 1, note: "It has the hours." },
  });
  await reviewer.post(`/passes/${review.id}/verdict`, {
    conceded: [{ path: "steps.1.label", note: "So it has." }],
  });

  await complete(annotator, await claim(annotator, "annotator"), ternaryCells([1, 1]));
  await edit(reviewer, await claim(reviewer, "reviewer"), ternaryCells([-1], -1, "a draft"));
  await edit(annotator, await claim(annotator, "annotator"), ternaryCells([-1], -1, "a draft"));

  const lines = await passesOf(server.admin, slug);
  const first = (value) => ({ "steps.0.label": { value } });
  expect(lines).toMatchObject([
    {
      id: "a",
      steps: runs[0].steps,
      history: {
        state: "approved",
        passes: [
          {
            role: "annotator",
            person: (await gold())[0].gold.provenance.annotator,
            status: "submitted",
            revisions: [
              { number: 1, at: time, rubricVersion: 1, cells: first(1) },
              { number: 2, cells: first(0) },
            ],
          },
          {
            role: "reviewer",
            person: pseudonym,
            concessions: [{ path: "steps.1.label", value: 1, note: "So it has." }],
            verdicts: [
              { decision: "rework", note: "Neither page helps.", at: time },
              { decision: "approved" },
            ],
          },
        ],
        gold: [{ current: true, provenance: { reviewer: pseudonym, contested: ["steps.1.label"] } }],
        signals: [{ cells: first(0) }],
      },
    },
    { id: "b", history: { state: "reviewing", gold: [], passes: [{}, { status: "open", revisions: [] }] } },
  ]);
  const { passes, events } = lines[0].history;
  expect(events.find(({ type }) => type === "reassigned").data.userId).toBe(passes[1].person);
  expect(Math.abs(Date.parse(events[0].at) - Date.now())).toBeLessThan(600_000);
  const secrets = (await server.runtime.db.user.findMany()).flatMap(({ id, email }) => [id, email]);
  for (const secret of [...secrets, "a draft", "Annotator"])
    expect(JSON.stringify(lines)).not.toContain(secret);

  const logged = () => server.runtime.db.event.count({ where: { type: "export.named", project: { slug } } });
  expect(await logged()).toBe(0);
  const names = ['Annotator "A"', 'Annotator "A" (2)'];
  const [named] = await passesOf(server.admin, slug, "&names=true");
  expect(named.history.passes.map(({ person }) => person)).toEqual(names);
  const [{ provenance }] = jsonLines(await download(server.admin, slug, "?names=true")).map(
    (line) => line.gold,
  );
  expect([provenance.annotator, provenance.reviewer]).toEqual(names);
  expect(await logged()).toBe(2);
});

test("a lead who reviews is warned, is not sent their open task, and cannot review what they exported", async () => {
  const runs = [textRun("a", 1), textRun("b", 1), textRun("c", 1)];
  const { slug, annotator, add, claim } = await makeProject(server.admin, { runs, team: ["annotator"] });
  const lead = await add(["lead", "reviewer"]);
  const annotate = async () => {
    const pass = await claim(annotator, "annotator");
    await complete(annotator, pass, ternaryCells([-1], -1, `marker of ${pass.trajectoryId}`));
  };
  await annotate();
  await annotate();
  const review = await claim(lead, "reviewer");

  const summary = (query) => lead.get(`/projects/${slug}/export/summary?format=passes${query}`);
  expect(await summary("")).toMatchObject({ tasks: 1, withheld: 1, forfeitsPasses: true });
  expect(await summary("&search=nothing")).toMatchObject({ tasks: 0, withheld: 1, forfeitsPasses: false });
  expect(JSON.stringify(await passesOf(lead, slug)).match(/marker of \w/g)).toEqual(["marker of b"]);
  expect((await annotator.attempt("GET", `/projects/${slug}/export?format=passes`)).status).toBe(403);

  await complete(lead, review, ternaryCells([-1], -1));
  await lead.post(`/passes/${review.id}/verdict`, { conceded: [] });
  await annotate();
  expect((await claim(lead, "reviewer")).trajectoryId).toBe("c");
});

test("a revision keeps the goal that it was answered against", async () => {
  const run = await bookingRun("booking");
  const { slug, annotator, claim } = await makeProject(server.admin, {
    runs: [run],
    rubric: "computer-use",
    team: ["annotator"],
  });
  const pass = await claim(annotator, "annotator");
  await complete(annotator, pass, bookingCells);
  await server.admin.put(`/tasks/${pass.taskId}/goal`, {
    text: "Another",
    subgoals: [{ id: "x", text: "Other" }],
  });
  expect(await passesOf(server.admin, slug)).toMatchObject([
    {
      goal: { text: "Another" },
      history: {
        goalVersion: 2,
        earlierGoals: [{ version: 1, goal: { text: run.goal.text } }],
        passes: [{ revisions: [{ goalVersion: 1 }] }],
      },
    },
  ]);
});
