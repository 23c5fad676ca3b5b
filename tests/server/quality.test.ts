import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { careful, careless, conceding } from "@/lib/domain/quality/fixtures/team";
import { PERSON_MEASURES } from "@/lib/domain/quality/selection";
import { catchUp } from "@/lib/server/quality/catch-up";
import { drawFactsJob } from "@/lib/server/quality/jobs";
import { addMember, complete, makeProject } from "../support/project";
import { ternaryCells, textRun } from "../support/runs";
import { simulateTeam } from "../support/simulated-team";
import { toApproved, toComparison } from "../support/stages";
import { withServer } from "./harness";

// S3 refuses requests signed under the false clock of a simulation.
const server = withServer({}, { s3: false });
afterEach(() => void vi.useRealTimers());

/** Asks again while the server is still counting, as the page does. */
async function read(client, slug, part = "", query = {}) {
  for (;;) {
    const answer = await client.get(`/projects/${slug}/quality${part}?${new URLSearchParams(query)}`);
    if (!answer.pending) return answer;
  }
}
const reader = (slug, client = server.admin) => ({
  team: (query?) => read(client, slug, "", query),
  agreement: (query?) => read(client, slug, "/agreement", query),
  items: (query) => read(client, slug, "/items", query),
});
const runs = (count, steps = 3) => Array.from({ length: count }, (_, n) => textRun(`run-${n}`, steps));
const sumOf = (matrix) => matrix.flat().reduce((sum, { count }) => sum + count, 0);

/** The same accounts serve in every project, as each costs a password hash. */
const people = {};
const NAMES = ["annotator 1", "annotator 2", "annotator 3", "reviewer 1", "reviewer 2", "auditor"];
beforeAll(async () => {
  const { slug } = await makeProject(server.admin, { team: [] });
  for (const name of NAMES) people[name] = await addMember(server.admin, slug, ["annotator"], name);
});

async function project(options = {}, roles = {}) {
  const made = await makeProject(server.admin, { ...options, team: [] });
  for (const [name, person] of Object.entries(people)) {
    const invite = { email: person.email, roles: roles[name] ?? [name.split(" ")[0]] };
    await person.post(
      `/invites/${(await server.admin.post(`/projects/${made.slug}/invites`, invite)).code}/accept`,
      {},
    );
  }
  const [annotator, reviewer] = [people["annotator 1"], people["reviewer 1"]];
  return { ...made, ...reader(made.slug), annotator, reviewer, auditor: people.auditor };
}

async function simulate(workers, tasks) {
  const made = await project({ settings: { auditOneIn: 0 } });
  const team = workers.map((worker) => ({ ...worker, client: people[worker.id] }));
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 86_400_000, shouldAdvanceTime: true });
  const truth = await simulateTeam(server.admin, made.slug, {
    annotators: team.filter(({ id }) => id.startsWith("annotator")),
    reviewers: team.filter(({ id }) => id.startsWith("reviewer")),
    tasks,
    spend: (ms) => vi.setSystemTime(Date.now() + ms),
  });
  vi.useRealTimers();
  return { ...made, truth };
}

describe("a team with a careless annotator and a reviewer who concedes everything", () => {
  let simulated;
  beforeAll(async () => {
    const annotators = [careful("annotator 1", 0.04), careless("annotator 2"), careful("annotator 3", 0.06)];
    simulated = await simulate([...annotators, careful("reviewer 1"), conceding("reviewer 2")], 60);
  }, 400_000);

  test("the report singles out those two, and blames neither their partners nor the rubric", async () => {
    const { findings, people: listed } = await simulated.team();
    expect(findings.map(({ title }) => title)).toEqual([
      "annotator 2 disagrees with others far more than their peers do",
      "reviewer 2 concedes nearly every difference",
    ]);
    expect(listed.map(({ id }) => id)).toEqual(NAMES.slice(0, 5).map((name) => people[name].id));
    const [first, second, , , lax] = listed;
    expect(second.flagged).toEqual(expect.arrayContaining(["disagreement", "quick"]));
    expect(lax.figures.concession.value).toBe(1);
    expect(second.figures.time.high).toBeLessThan(2500);
    expect(first.figures.time.low).toBeGreaterThan(5000);
    expect(first.figures.quick).toMatchObject({ value: 0, n: 20 });
  });

  test("its agreement is that of the labels that were sent, and the gate replays as it went", async () => {
    const { agreed, compared } = simulated.truth;
    const { fields, detail } = await simulated.agreement();
    expect(fields[0].all).toMatchObject({ n: compared, clusters: 60, percent: { value: agreed / compared } });
    expect(sumOf(detail.matrix)).toBe(compared);
    expect(detail.pairs).toHaveLength(6);

    const { gate, flow } = await simulated.team();
    const at = (threshold, concessions = true) =>
      gate.settings.find((each) => each.threshold === threshold && each.concessions === concessions).sentBack;
    expect(at(5)).toEqual(gate.actual);
    expect(at(25).value).toBeLessThan(gate.actual.value);
    expect(at(5, false).value).toBeGreaterThan(gate.actual.value);
    expect(flow.throughput.reduce((sum, { approved }) => sum + approved, 0)).toBe(60);
    expect(flow.queues.find(({ queue }) => queue === "rework").wait.n).toBe(
      Math.round(gate.actual.value * 60),
    );
  });

  test("each figure opens exactly what it counted, under a filter too", async () => {
    const filter = { policy: "agent-a" };
    const [team, { detail, firstError }] = [await simulated.team(filter), await simulated.agreement(filter)];
    async function expectBehind(selection, { value, n }, misses = false) {
      const list = await simulated.items({ ...filter, ...selection });
      expect(list.n, JSON.stringify(selection)).toBe(n);
      if (n > 0) expect(list.total / n).toBeCloseTo(misses ? 1 - value : value, 9);
      return list;
    }
    for (const { id, figures } of [team.people[1], team.people[4]])
      for (const of of PERSON_MEASURES) await expectBehind({ of, who: id }, figures[of], of === "approval");
    const label = { of: "answers", field: "step.label" };
    const [{ who, partner, agreement }] = detail.pairs;
    await expectBehind({ ...label, who, partner }, agreement, true);
    const [{ since, until, agreement: inPeriod }] = detail.trend;
    await expectBehind({ ...label, since, until }, inPeriod, true);
    await expectBehind({ of: "firstError", aspect: "where" }, firstError.where, true);
    const { sentBack, ...setting } = team.gate.settings.at(-4);
    await expectBehind({ of: "gate", ...setting }, sentBack);

    const cell = { ...label, first: 0, second: 0 };
    const { items, pages } = await expectBehind(cell, detail.matrix[0][0].share);
    const rest = await simulated.items({ ...filter, ...cell, page: 2 });
    const cells = [...items, ...rest.items].flatMap((item) => item.cells);
    expect([pages, cells.length]).toEqual([2, detail.matrix[0][0].count]);
    expect(new Set(cells.map(({ values }) => values.join()))).toEqual(new Set(["Correct,Correct"]));
  });

  test("filters narrow the figures, and one person is still judged beside the rest", async () => {
    const stepsUnder = async (filter) => (await simulated.agreement(filter)).fields[0]?.all.n;
    const person = people["annotator 2"].id;
    expect(await stepsUnder({ person })).toBe(200);
    expect(await stepsUnder({ policy: "agent-b" })).toBe(300);
    expect(await stepsUnder({ rubric: 1, from: "2020-01-01" })).toBe(600);
    expect(await stepsUnder({ to: "2020-01-01" })).toBe(0);
    expect(await simulated.team({ rubric: 2 })).toMatchObject({ people: [], findings: [] });
    expect(await simulated.team({ person })).toMatchObject({
      people: [{ id: person }],
      findings: [{ subject: person }],
    });
  });

  test.each([
    ["?from=yesterday", /Write a day/],
    ["?from=2026-02-01&to=2026-01-01", /after the last/],
    ["/items?of=answers&field=step.nothing", /compared field/],
    ["/items?of=quick", /who/],
    ["/items?of=wait", /queue/],
  ])("%s is refused with its cause", async (query, cause) => {
    const { status, text } = await server.admin.attempt("GET", `/projects/${simulated.slug}/quality${query}`);
    expect([status, text]).toEqual([422, expect.stringMatching(cause)]);
  });
});

test("an all-good team raises no alarm", { timeout: 400_000 }, async () => {
  const annotators = [careful("annotator 1", 0.04), careful("annotator 2"), careful("annotator 3", 0.06)];
  const simulated = await simulate([...annotators, careful("reviewer 1"), careful("reviewer 2")], 60);
  const { findings, people: listed } = await simulated.team();
  expect(findings).toEqual([]);
  expect(listed.map(({ flagged, excess }) => [flagged, excess.clusters >= 20])).toEqual(
    Array(5).fill([[], true]),
  );
});

test("the confusion matrix sums to exactly the steps that have both sides", async () => {
  const made = await project({ runs: runs(4, 5), settings: { propagation: "first-error" } });
  // Each side stops at its own first error, so the two share three steps of the first run and two of the second.
  await toComparison(made, ternaryCells([1, 1, -1]), ternaryCells([1, 0, 1, 1, 1]));
  await made.reviewer.post(`/passes/${(await made.claim(made.reviewer, "reviewer")).id}/verdict`, {});
  const second = { ...made, annotator: people["annotator 2"] };
  await toComparison(second, ternaryCells([1, 1, 1, -1]), ternaryCells([1, -1]));
  const third = people["annotator 3"];
  await complete(third, await made.claim(third, "annotator"), ternaryCells([0, 0, 0, 0, 0]));

  const { tasks, detail, firstError } = await made.agreement();
  expect(detail.values).toEqual(["Correct", "Neutral", "Wrong"]);
  expect(detail.matrix.map((row) => row.map(({ count }) => count))).toEqual([[2, 1, 1], [0, 0, 0], [1, 0, 0]]); // prettier-ignore
  expect(tasks).toBe(2);
  expect(firstError).toMatchObject({ whether: { value: 0.5, n: 2 }, near: { value: 0, n: 1 } });
  const { items } = await made.items({ of: "answers", field: "step.label", first: 2, second: 0 });
  expect(items).toMatchObject([
    {
      trajectoryId: "run-0",
      people: ["annotator 1", "reviewer 1"],
      cells: [{ step: 2, values: ["Wrong", "Correct"] }],
    },
  ]);

  const { flow } = await made.team();
  expect(flow.queues.map(({ depth }) => depth)).toEqual([1, 1, 1, 0, 0]);
  expect(flow).toMatchObject({ remaining: 4, daysLeft: { value: null, reason: expect.any(String) } });
  expect((await made.items({ of: "queue", queue: "awaiting_review" })).items).toMatchObject([
    { trajectoryId: "run-2" },
  ]);
});

test("errors left in gold come from what adjudication changed after audits", async () => {
  const made = await project({ runs: runs(4), settings: { auditOneIn: 2 } });
  for (let task = 0; task < 4; task++) await toApproved(made, ternaryCells([1, 1, 1]));
  let audit;
  for (const labels of [
    [1, 1, 1],
    [1, 0, 0],
  ]) {
    audit = await made.claim(made.auditor, "auditor");
    await made.team();
    await complete(made.auditor, audit, ternaryCells(labels));
    // The pass counts at once, though its task keeps its state until the verdict.
    expect((await made.team()).people.find(({ id }) => id === made.auditor.id)?.roles).toEqual(["auditor"]);
    await made.auditor.post(`/passes/${audit.id}/verdict`, {});
  }
  expect((await made.team()).gold).toMatchObject({ awaitingRuling: 1, wrong: { tasks: { value: 0, n: 1 } } });

  const cells = [0, 1].map((value, index) => ({ path: `steps.${index + 1}.label`, value, note: "Ruled." }));
  await server.admin.post(`/tasks/${audit.taskId}/adjudication`, { cells });
  const { gold, people: listed } = await made.team();
  expect(gold).toMatchObject({
    awaitingRuling: 0,
    unaudited: 2,
    left: { value: 1 },
    wrong: { tasks: { value: 0.5, n: 2 }, cells: { value: 1 / 8 }, labels: { value: 1 / 6 } },
  });
  expect(listed.find(({ id }) => id === made.reviewer.id).figures.audit).toMatchObject({ value: 0.5, n: 2 });
  expect((await made.items({ of: "gold" })).items).toMatchObject([
    { cells: [{ step: 1, values: ["Correct", "Neutral"] }] },
  ]);
  expect((await made.agreement()).fields[0].all).toMatchObject({ n: 12, percent: { value: 1 } });
});

test("overlap counts every pair, and a lead who also labels is told nothing that they could still be given", async () => {
  const made = await project(
    { runs: runs(1), workflow: "overlap", settings: { overlapAnnotators: 3 } },
    {
      "annotator 3": ["lead", "annotator"],
      "reviewer 1": ["lead", "annotator"],
      auditor: ["lead", "auditor"],
    },
  );
  const annotate = async (person, labels) =>
    complete(person, await made.claim(person, "annotator"), ternaryCells(labels));
  await annotate(people["annotator 1"], [1, 1, 1]);
  await annotate(people["annotator 2"], [1, 1, 0]);
  const [blind, curious] = [people["annotator 3"], people["reviewer 1"]];
  const everything = { of: "answers", field: "step.label", all: true, acknowledge: true };
  async function expectNothing(person, coverage) {
    const { team, agreement, items } = reader(made.slug, person);
    expect(await team()).toMatchObject({ ...coverage, people: [], choices: { people: [] } });
    expect(await agreement()).toMatchObject({ ...coverage, tasks: 0 });
    expect(await items(everything)).toMatchObject({ n: 0, items: [] });
  }
  await expectNothing(curious, { unseen: 1, withheld: 0 });
  expect(await curious.post(`/projects/${made.slug}/quality/exposure`)).toEqual({ exposed: 1 });
  expect(await reader(made.slug, curious).agreement()).toMatchObject({ unseen: 0, tasks: 1 });
  expect(await made.claim(curious, "annotator")).toBeNull();

  const pass = await made.claim(blind, "annotator");
  expect(await blind.post(`/projects/${made.slug}/quality/exposure`)).toEqual({ exposed: 0 });
  await expectNothing(blind, { unseen: 0, withheld: 1 });
  await complete(blind, pass, ternaryCells([1, 0, 0]));
  const { fields, detail } = await reader(made.slug, blind).agreement();
  expect(fields[0].all).toMatchObject({ n: 9, percent: { value: 5 / 9 } });
  expect(detail.pairs).toHaveLength(3);
  expect((await server.admin.get(`/projects/${made.slug}/agreement`)).fields[0].all).toEqual(fields[0].all);
});

test("a list warns a lead who could audit its tasks, and records what it showed", async () => {
  const made = await project(
    { runs: runs(1), settings: { auditOneIn: 0 } },
    { auditor: ["lead", "auditor"] },
  );
  const { taskId } = await toApproved(made, ternaryCells([1, 1, 1]));
  const path = `/projects/${made.slug}/quality/items?of=answers&field=step.label&all=true`;
  const exposures = () => server.runtime.db.exposure.count({ where: { taskId, userId: made.auditor.id } });
  expect(await made.auditor.attempt("GET", path)).toMatchObject({
    status: 409,
    body: { code: "would-expose" },
  });
  expect(await exposures()).toBe(0);
  expect((await made.auditor.get(`${path}&acknowledge=true`)).items).toHaveLength(1);
  expect(await exposures()).toBe(1);
});

test("facts follow their tasks: through the job, changes made meanwhile, and deletion", async () => {
  const made = await project({ runs: runs(5), settings: { auditOneIn: 0 } });
  const { db } = server.runtime;
  const { id: projectId } = await server.admin.get(`/projects/${made.slug}`);
  const { taskId } = await toApproved(made, ternaryCells([1, 1, 1]));
  await db.task.update({ where: { id: taskId }, data: { stateSince: new Date(Date.now() - 60_000) } });
  await drawFactsJob.run({ projectId });
  expect(await db.task.count({ where: { projectId, stale: true } })).toBe(0);

  let working = true;
  const drawing = (async () => {
    while (working) await catchUp(projectId, 0).then(() => new Promise((done) => setTimeout(done, 15)));
  })();
  // A claim passes over a task for the moment that its mark is being taken off.
  const claim = async (person, role) => (await made.claim(person, role)) ?? claim(person, role);
  for (let task = 0; task < 4; task++) await toApproved({ ...made, claim }, ternaryCells([1, 0, 1]));
  working = false;
  await drawing;
  expect((await made.team()).gate.actual.n).toBe(5);

  await db.task.delete({ where: { id: taskId } });
  expect((await made.agreement()).tasks).toBe(4);
});

test("one person's copy of a task counts toward nothing", async () => {
  const made = await project({ runs: runs(3), settings: { auditOneIn: 0 } });
  await toApproved(made, ternaryCells([1, 1, 1]));
  const { taskId } = await toComparison(made, ternaryCells([1, 1, 1]), ternaryCells([0, 0, 0]));
  await server.runtime.db.task.update({ where: { id: taskId }, data: { onlyFor: made.reviewer.id } });
  expect(await made.agreement()).toMatchObject({ tasks: 1, pending: 0 });
  expect((await made.team()).flow.remaining).toBe(1);
  expect((await server.admin.get(`/projects/${made.slug}/agreement`)).tasks).toBe(1);
});
