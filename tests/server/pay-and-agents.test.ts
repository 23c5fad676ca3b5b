import { randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { goldFactsJob } from "@/lib/server/agents/jobs";
import { transaction } from "@/lib/server/db/client";
import { earn } from "@/lib/server/pay/earn";
import { lockTask } from "@/lib/server/workflow/load-task";
import { addMember, complete, edit, makeProject } from "../support/project";
import { bookingCells, bookingRun, ternaryCells, textRun } from "../support/runs";
import { toApproved, toComparison } from "../support/stages";
import { withServer } from "./harness";

const server = withServer();
const right = ternaryCells([1, 1, 1]);
const wrong = ternaryCells([1, 0, 1]);
const RATES = {
  annotator: { amount: "0.0035", per: "step" },
  reviewer: { amount: "1.25", per: "task" },
  auditor: { amount: "2", per: "task" },
  lead: { amount: "3", per: "task" },
};

const team = {};
beforeAll(async () => {
  const { slug } = await makeProject(server.admin, { team: [] });
  const names = { annotator: "=1+1", reviewer: "reviewer", auditor: "auditor", lead: "lead" };
  for (const [role, name] of Object.entries(names))
    team[role] = await addMember(server.admin, slug, [role], name);
});

/** The same four people in a new project. */
async function setUp({
  runs = 1,
  rubric = "ternary",
  rates = RATES,
  settings = {},
  workflow = "review",
} = {}) {
  const project = await makeProject(server.admin, {
    team: [],
    rubric,
    workflow,
    settings: { auditOneIn: 0, ...settings },
    runs: Array.isArray(runs) ? runs : Array.from({ length: runs }, (_, index) => textRun(`run-${index}`)),
  });
  const base = `/projects/${project.slug}`;
  const give = (person, roles) => server.admin.put(`${base}/members/${person.id}`, { roles });
  for (const [role, person] of Object.entries(team)) await give(person, [role]);
  const setRates = (given, currency = "USD") =>
    team.lead.put(`${base}/payroll/rates`, { currency, rates: given });
  await setRates(rates);
  return {
    ...project,
    ...team,
    base,
    give,
    setRates,
    own: (person, query = "") => person.get(`${base}/pay${query}`),
    close: (body = {}) => team.lead.post(`${base}/payroll/periods`, body),
    /** The exact pay in each role. */
    async paid(query = "", lead = team.lead) {
      const { people } = await lead.get(`${base}/payroll${query}`);
      return Object.fromEntries(
        people.flatMap(({ earnings }) => earnings.roles.map(({ role, amount }) => [role, amount])),
      );
    },
    async csv(number, rows = "people") {
      const { text } = await team.lead.attempt(
        "GET",
        `${base}/payroll/periods/${number}/export?rows=${rows}`,
      );
      return parse(text, { columns: true, bom: true });
    },
  };
}

test("a task pays each person once through rework, adjudication, audit and re-approval, at the rate of its approval", async () => {
  const project = await setUp({
    settings: { auditOneIn: 1 },
    rates: { reviewer: { amount: "9", per: "task" } },
  });
  const { annotator, auditor, lead } = project;
  const { taskId, annotation, verdict } = await toComparison(project, right, wrong);
  expect(await verdict()).toBe("rework");
  await complete(annotator, annotation, { "steps.1.label": { value: 1, note: "It is right." } });
  expect(await verdict()).toBe("adjudication");
  expect(await project.paid()).toEqual({});

  await project.setRates(RATES);
  const rule = () =>
    lead.post(`/tasks/${taskId}/adjudication`, {
      cells: [{ path: "steps.1.label", value: 1, note: "Right." }],
    });
  await rule();
  const first = { annotator: "0.0105", reviewer: "1.25", lead: "3.00" };
  expect(await project.paid()).toEqual(first);

  const dearer = { amount: "5", per: "task" };
  await project.setRates({ annotator: dearer, auditor: dearer, lead: dearer });
  const audit = await project.claim(auditor, "auditor");
  await complete(auditor, audit, wrong);
  await auditor.post(`/passes/${audit.id}/verdict`, {});
  expect(await project.paid()).toEqual({ ...first, auditor: "5.00" });
  await rule();
  await lead.post(`/tasks/${taskId}/archive`);
  expect(await project.paid()).toEqual({ ...first, auditor: "5.00" });
  expect((await lead.get(`${project.base}/payroll`)).total).toBe("9.26");

  const statement = await project.own(annotator);
  expect(statement.lines).toMatchObject([{ trajectoryId: "run-0", rate: RATES.annotator, amount: "0.0105" }]);
  expect(statement.rates).toMatchObject([{ role: "annotator", amount: "5.00" }]);
  expect((await lead.get(`${project.base}/payroll/rates`)).history).toHaveLength(8);
});

test("a superseded pass and a removed member are paid at approval, and a draft is not", async () => {
  const project = await setUp();
  const { annotator, reviewer, auditor, lead, base } = project;
  const first = await project.claim(annotator, "annotator");
  await complete(annotator, first, right);
  await project.claim(reviewer, "reviewer");
  await lead.post(`/tasks/${first.taskId}/reopen`);
  await lead.delete(`${base}/members/${annotator.id}`);
  await project.give(auditor, ["annotator"]);
  await project.give(lead, ["reviewer", "lead"]);
  await toApproved({ ...project, annotator: auditor, reviewer: lead }, right);

  const { people } = await lead.get(`${base}/payroll`);
  expect(people.map(({ id, member, earnings }) => [id, member, earnings.amount])).toEqual(
    expect.arrayContaining([
      [annotator.id, false, "0.01"],
      [auditor.id, true, "0.01"],
      [lead.id, true, "1.25"],
    ]),
  );
  expect(people).toHaveLength(3);
  expect((await lead.get(`${base}/payroll/people/${annotator.id}`)).lines).toHaveLength(1);
});

test("work with no rate outlasts a close and waits for the lead; a currency changes only between periods", async () => {
  const project = await setUp({ rates: { reviewer: RATES.reviewer } });
  const { lead, base } = project;
  await toApproved(project, right);
  await project.setRates({ annotator: RATES.annotator });
  const put = (body) => lead.attempt("PUT", `${base}/payroll/rates`, body);
  expect((await put({ currency: "JPY", rates: RATES })).body.code).toBe("open-pay");
  expect((await put({ currency: "Dollars", rates: RATES })).status).toBe(422);
  expect((await put({ currency: "USD", rates: { lead: { amount: 0.1, per: "task" } } })).text).toContain(
    "as text",
  );

  expect(await project.close()).toMatchObject({ number: 1, total: "1.25" });
  expect((await lead.attempt("POST", `${base}/payroll/periods`, {})).body.code).toBe("nothing-due");
  expect((await lead.get(`${base}/payroll`)).unpriced).toEqual([{ role: "annotator", tasks: 1 }]);

  const yen = { amount: "10.5", per: "step" };
  expect((await put({ currency: "JPY", rates: { annotator: yen } })).text).toContain("reviewer's rate");
  await project.setRates({ annotator: yen, reviewer: yen }, "jpy");
  expect(await lead.post(`${base}/payroll/unpriced`, { role: "annotator", at: "rate" })).toEqual({
    priced: 1,
  });
  expect(await project.close()).toMatchObject({ number: 2, currency: "JPY", total: "32" });
  expect(await lead.get(`${base}/payroll?period=1`)).toMatchObject({ currency: "USD", total: "1.25" });
});

test("a closed period is exported safely with its hourly rate, is announced, and never changes", async () => {
  const project = await setUp({ runs: 3, rates: { ...RATES, annotator: { amount: "2.50", per: "task" } } });
  const { annotator, reviewer, lead, base } = project;
  const { db } = server.runtime;
  const approve = async (activeMs) => {
    const stage = await toComparison(project, right, right);
    await db.pass.update({ where: { id: stage.annotation.id }, data: { activeMs } });
    await db.pass.update({ where: { id: stage.review.id }, data: { activeMs: null } });
    await stage.verdict();
    return stage.taskId;
  };
  const taskId = await approve(420_000);
  await approve(null);
  const { asOf } = await lead.get(`${base}/payroll`);
  await approve(1000);
  expect((await lead.get(`${base}/payroll?until=${asOf}`)).total).toBe("7.50");
  expect(
    (await lead.attempt("POST", `${base}/payroll/periods`, { until: "2999-01-01T00:00:00Z" })).status,
  ).toBe(422);
  expect((await project.close({ until: asOf })).total).toBe("7.50");

  const rows = await project.csv(1);
  expect(rows.find(({ email }) => email === annotator.email)).toMatchObject({
    name: "'=1+1",
    amount: "5.00",
    annotator_tasks: "2",
    timed_tasks: "1",
    active_hours: "0.1167",
    hourly_rate: "21.43",
  });
  expect(rows.find(({ email }) => email === reviewer.email)).toMatchObject({
    amount: "2.50",
    active_hours: "",
    hourly_rate: "",
  });
  const byTask = await project.csv(1, "tasks");
  expect(byTask.map(({ amount }) => amount).sort()).toEqual(["1.25", "1.25", "2.50", "2.50"]);
  expect(
    await db.notice.findMany({
      where: { userId: annotator.id, kind: "pay-closed", project: { slug: project.slug } },
    }),
  ).toMatchObject([{ text: "Pay period 1 is closed. You earned $5.00.", page: "pay?period=1" }]);

  await project.setRates({ annotator: { amount: "7", per: "step" } });
  await db.pass.updateMany({ where: { taskId }, data: { activeMs: 999_000 } });
  await lead.post(`/tasks/${taskId}/escalate`);
  await lead.post(`/tasks/${taskId}/adjudication`, { cells: [] });
  expect([await project.csv(1), await project.csv(1, "tasks")]).toEqual([rows, byTask]);
  expect(await project.paid()).toEqual({ annotator: "2.50", reviewer: "1.25", lead: "3.00" });
});

test("approvals that race closes each land in one period, as it was when it closed", async () => {
  const project = await setUp({
    runs: 9,
    workflow: "single",
    rates: { annotator: { amount: "1", per: "task" } },
  });
  const { annotator, lead, base } = project;
  const close = () => lead.attempt("POST", `${base}/payroll/periods`, {});
  const closed = [];
  for (let round = 0; round < 9; round++) {
    const pass = await project.claim(annotator, "annotator");
    await edit(annotator, pass, right);
    const twice = async () => [await close(), await close()];
    const [, ...rest] = await Promise.all([annotator.post(`/passes/${pass.id}/submit`), close(), twice()]);
    const answers = rest.flat();
    expect(answers.filter(({ status }) => ![200, 409].includes(status))).toEqual([]);
    closed.push(...answers.filter(({ status }) => status === 200).map(({ body }) => body));
  }
  const open = await project.own(annotator);
  let tasks = open.earnings.tasks;
  for (const { number, from, until } of open.periods) {
    const { earnings, lines } = await project.own(annotator, `?period=${number}`);
    expect(earnings.amount).toBe(closed.find((period) => period.number === number).total);
    expect(lines.filter(({ approvedAt }) => approvedAt > until || approvedAt < (from ?? ""))).toEqual([]);
    tasks += earnings.tasks;
  }
  expect(closed.length).toBeGreaterThan(0);
  expect(tasks).toBe(9);
});

test("a lead who is blind to a task is not told who worked on it, and cannot close or export", async () => {
  const project = await setUp({ settings: { auditOneIn: 1, hideIdentifiers: true } });
  const { annotator, auditor, base } = project;
  const { taskId } = await toApproved(project, right);
  await project.close();
  expect((await project.own(annotator, "?period=1")).lines).toMatchObject([{ trajectoryId: taskId }]);
  expect(JSON.stringify(await project.own(annotator, "?period=1"))).not.toContain("run-0");

  await project.give(auditor, ["auditor", "lead"]);
  const audit = await project.claim(auditor, "auditor");
  expect(await auditor.get(`${base}/payroll?period=1`)).toMatchObject({
    people: [],
    total: "0.00",
    withheld: 1,
  });
  expect(await auditor.get(`${base}/payroll/people/${annotator.id}?period=1`)).toMatchObject({
    lines: [],
    earnings: { tasks: 0 },
  });
  expect((await auditor.attempt("GET", `${base}/payroll/periods/1/export`)).body.code).toBe("blind");
  expect((await auditor.attempt("POST", `${base}/payroll/periods`, {})).body.code).toBe("blind");
  await complete(auditor, audit, right);
  expect(await project.paid("?period=1", auditor)).toEqual({ annotator: "0.0105", reviewer: "1.25" });
});

test("a hidden check pays as a task does, and practice does not", async () => {
  const project = await setUp({ workflow: "single" });
  const { annotator, reviewer } = project;
  const { db } = server.runtime;
  const pass = await project.claim(annotator, "annotator");
  await complete(annotator, pass, right);
  const { projectId, trajectoryId, goalVersionId, rubricId } = await db.task.findUnique({
    where: { id: pass.taskId },
  });
  const [real] = (await project.own(annotator)).lines;

  const userId = reviewer.id;
  for (const kind of ["practice", "exam", "check"]) {
    const id = randomUUID();
    await db.task.create({
      data: { id, projectId, trajectoryId, goalVersionId, rubricId, state: "approved", onlyFor: userId },
    });
    await db.exercise.create({ data: { taskId: id, sourceId: pass.taskId, projectId, userId, kind } });
    await db.pass.create({
      data: {
        taskId: id,
        userId,
        role: "annotator",
        status: "submitted",
        submissions: 1,
        activeMs: real.activeMs,
      },
    });
    await transaction(async (tx) => earn(tx, await lockTask(tx, id)));
  }
  expect((await project.own(reviewer)).lines).toEqual([
    { ...real, taskId: expect.any(String), approvedAt: expect.any(String) },
  ]);
});

test("the migration gives earlier approvals the lines that they would have earned, with no rate", async () => {
  const { db } = server.runtime;
  const folders = await readdir("prisma/migrations");
  const files = await Promise.all(
    folders.map((name) => readFile(`prisma/migrations/${name}/migration.sql`, "utf8")),
  );
  const [backfill] = /INSERT INTO "PayLine"[^;]*/.exec(files.join("\n"));
  const project = await setUp({ runs: 2, settings: { auditOneIn: 1, reworkRounds: 0 } });
  const { taskId, verdict } = await toComparison(project, right, wrong);
  await verdict();
  await project.lead.post(`/tasks/${taskId}/adjudication`, {
    cells: [{ path: "steps.1.label", value: 1, note: "Right." }],
  });
  await complete(project.auditor, await project.claim(project.auditor, "auditor"), right);
  await toComparison(project, right, right);

  await db.payLine.deleteMany();
  await db.$executeRawUnsafe(backfill);
  const { unpriced } = await project.lead.get(`${project.base}/payroll`);
  expect(unpriced).toEqual(Object.keys(RATES).map((role) => ({ role, tasks: 1 })));
});

/** A run that comes with its labels. */
const labelledRun = (policy, goal, labels, result) =>
  textRun(`${policy.name}-${policy.version}-${goal}`, labels.length, {
    policy,
    goal: { id: `goal-${goal}`, text: `Goal ${goal}` },
    gold: {
      cells: Object.fromEntries([
        ...labels.map((value, step) => [`steps.${step}.label`, { value }]),
        ["run.result", { value: result }],
      ]),
    },
  });

test("the agent report shows up an agent that quits early, and follows the current gold", async () => {
  const [thorough, hasty] = ["10", "9"].map((version) => ({ name: "agent", version }));
  const runs = Array.from({ length: 12 }, (_, goal) => [
    labelledRun(thorough, goal, goal % 2 ? [1, -1, 1, 1, 1, 1] : [1, 1, 0, 1, 1], 1),
    ...(goal < 10 ? [labelledRun(hasty, goal, goal % 2 ? [1] : [1, 1], -1)] : []),
  ]).flat();
  const { lead, base } = await setUp({ runs });
  const report = (query = "") => lead.get(`${base}/agents${query}`);
  expect((await report()).policies).toEqual([]);
  const [signal] = (await lead.get(`${base}/signals`)).signals;
  await lead.post(`/signals/${signal.id}/adopt`, {});

  const { policies, cautions, goals, pending } = await report();
  expect(policies).toMatchObject([
    {
      ...hasty,
      runs: 10,
      figures: {
        outcome: { value: 0, n: 10 },
        correctSteps: { value: 1, n: 15, clusters: 10 },
        recovery: { value: null },
      },
    },
    {
      ...thorough,
      figures: {
        outcome: { value: 1, high: 1 },
        correctSteps: { value: 54 / 66, n: 66, clusters: 12 },
        runLength: { value: 5.5 },
        recovery: { value: 1, n: 6 },
        firstErrorStep: { value: 2 },
        processScore: { value: null, reason: "The rubric gives subgoals no status." },
      },
    },
  ]);
  expect([goals, pending]).toEqual([{ all: 12, shared: 10 }, 0]);
  expect(cautions).toMatchObject([{ policy: policies[0].id, kind: "quits-early" }]);
  expect((await report("?shared=true")).policies.map((policy) => policy.runs)).toEqual([10, 10]);
  expect((await report(`?policies=${policies[1].id}`)).goals).toEqual({ all: 12, shared: 12 });
  expect((await report("?rubric=2")).policies).toEqual([]);

  const behind = (query) => lead.attempt("GET", `${base}/agents/runs?policy=${policies[1].id}&${query}`);
  const { counts, runs: erring } = (await behind("measure=withError&side=hits")).body;
  expect(counts).toEqual({ all: 12, hits: 6, misses: 6 });
  expect(erring[0]).toMatchObject({ trajectoryId: "agent-10-1", firstError: 1, succeeded: true });
  expect((await behind("measure=errorStep%3D2")).body.counts.hits).toBe(6);
  expect((await behind("measure=charm")).status).toBe(422);

  const { taskId } = erring[0];
  await lead.post(`/tasks/${taskId}/escalate`);
  expect((await report()).policies[1].runs).toBe(11);
  await lead.post(`/tasks/${taskId}/adjudication`, {
    cells: [{ path: "run.result", value: -1, note: "It is wrong." }],
  });
  const { db } = server.runtime;
  await goldFactsJob.run({});
  const { goldId } = await db.task.findUnique({ where: { id: taskId } });
  await db.goldFacts.update({ where: { revisionId: goldId }, data: { edition: 0, body: "[]" } });
  expect((await report()).policies[1].figures.outcome.value).toBe(11 / 12);
});

test("the agent report gives process score and causes, and keeps them from a lead who could still audit", async () => {
  const project = await setUp({
    rubric: "computer-use",
    runs: [await bookingRun("booking")],
    settings: { auditOneIn: 1 },
  });
  const { lead, auditor, base } = project;
  await toApproved(project, { ...bookingCells, "subgoals.s3.causeDetail": "Site or tool error" });
  const { policies, breakdowns } = await lead.get(`${base}/agents`);
  expect(policies[0].figures).toMatchObject({
    processScore: { value: 0.8, low: null, reason: expect.stringContaining("two goals") },
    outcome: { value: 0 },
    subgoalsMet: { value: 2 / 3 },
  });
  const causes = breakdowns.filter(({ section }) => section === "causes").flatMap(({ measures }) => measures);
  expect(causes.filter(({ figures }) => figures[0].value === 1).map(({ label }) => label)).toEqual([
    "Uncontrollable",
    "Site or tool error",
    "False claim",
    "With a wrong step",
  ]);
  await lead.patch(base, { settings: { falseClaimDeduction: 0.5 } });
  expect((await lead.get(`${base}/agents`)).policies[0].figures.processScore.value).toBe(0.5);

  await project.give(auditor, ["auditor", "lead"]);
  const behind = `${base}/agents/runs?policy=${policies[0].id}&measure=outcome`;
  for (const path of [`${base}/agents`, behind])
    expect((await auditor.attempt("GET", path)).body.code).toBe("would-expose");
  const audit = await project.claim(auditor, "auditor");
  expect(await auditor.get(`${base}/agents?acknowledge=true`)).toMatchObject({
    policies: [],
    breakdowns: [],
    withheld: 1,
  });
  expect((await auditor.get(`${behind}&acknowledge=true`)).runs).toEqual([]);
  await auditor.post(`/passes/${audit.id}/skip`);
  expect((await auditor.get(`${base}/agents?acknowledge=true`)).policies).toHaveLength(1);
  expect(await project.claim(auditor, "auditor")).toBeNull();
});
