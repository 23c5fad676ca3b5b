import { beforeAll, expect, test, vi } from "vitest";
import { z } from "zod";
import { contracts } from "@/lib/contracts/routes";
import { addEnvironment } from "../support/environment-server";
import { labelRulings, toAdjudicated } from "../support/feedback";
import { startModelServer } from "../support/model-server";
import { pairedProject } from "../support/pairs";
import { freeze, importFile, importRuns, makeProject } from "../support/project";
import { ternaryCells, textRun } from "../support/runs";
import { addSignal } from "../support/stored-signal";
import { addTrusted, RIGHT, work } from "../support/training";
import { withServer } from "./harness";

const ONE_RUN = "the parts of one run, which the limit on steps bounds";
const REPORT = "a report, whose rows are fields, policies or people, read together";

/** The reads that hold an array and are not paged, and why they need not be. */
const BOUNDED = {
  "GET /me": "the caller's projects, which GET /projects pages",
  "GET /projects/{slug}": "roles",
  "GET /invites/{code}": "roles",
  "GET /projects/{slug}/queues": "one queue a role",
  "GET /projects/{slug}/tasks/suggestions": "at most 50 completions, narrowed by typing",
  "GET /passes/{id}/help": "the newest few of what the precedent and question lists page",
  "GET /passes/{id}": "the checks of one environment, at most 50",
  "GET /passes/{id}/probes": "at most 100, by the budget of a pass",
  "GET /passes/{id}/comparison": ONE_RUN,
  "GET /passes/{id}/feedback": ONE_RUN,
  "GET /tasks/{id}/steps/{index}": ONE_RUN,
  "GET /tasks/{id}/labels": ONE_RUN,
  "GET /tasks/{id}/forks": ONE_RUN,
  "GET /tasks/{id}/forks/{step}": "the branches from one step",
  "GET /tasks/{id}/adjudication": ONE_RUN,
  "GET /projects/{slug}/order": "the ten signals at most that order the queue",
  "GET /projects/{slug}/estimates": REPORT,
  "GET /projects/{slug}/agreement": REPORT,
  "GET /projects/{slug}/quality": REPORT,
  "GET /projects/{slug}/quality/agreement": REPORT,
  "GET /projects/{slug}/agents": REPORT,
  "GET /projects/{slug}/leaderboard": "a report on the 50 newest signals, ranked together",
  "GET /projects/{slug}/credit-audit": "a report on the 50 newest signals",
  "GET /projects/{slug}/leaderboard/detail": REPORT,
  "GET /projects/{slug}/suggestions/report": "the latest 50 settings that it can report on",
  "GET /projects/{slug}/rubric/versions/{number}": "the fields of one rubric",
  "GET /projects/{slug}/rubric/outdated": "counts by version, which are requeued together",
  "GET /projects/{slug}/export/summary": "the formats",
  "GET /projects/{slug}/releases/preview": "the three splits",
  "GET /judges/{id}/prompt": "the numbers of one judge's versions",
  "GET /judges/{id}/scopes": "the three scopes",
  "GET /judge-runs/{id}": "one count a cause of failure",
  "GET /queues": "one row a kind of job",
  "GET /releases/{id}": "a few files a split",
};

/** Where an answer has several arrays, the one that is paged. */
const ROWS = {
  "GET /projects/{slug}/forks": "steps",
  "GET /projects/{slug}/pay": "lines",
  "GET /projects/{slug}/payroll": "people",
  "GET /projects/{slug}/payroll/people/{userId}": "lines",
  "GET /projects/{slug}/payroll/rates": "history",
};

function arraysOf({ output }) {
  const schema = output ? z.toJSONSchema(output, { unrepresentable: "any" }) : {};
  if (schema.type === "array") return ["the answer itself"];
  const isArray = ({ type, anyOf }) => type === "array" || anyOf?.some(isArray);
  return Object.keys(schema.properties ?? {}).filter((name) => isArray(schema.properties[name]));
}

const isPaged = ({ input, output }) =>
  Boolean(input?.shape.cursor && input.shape.limit && output.shape?.next);
const lists = Object.keys(contracts).filter((key) => key.startsWith("GET") && arraysOf(contracts[key])[0]);
const pagedLists = lists.filter((key) => isPaged(contracts[key]));

test("every list is paged, or is bounded for a stated reason", () => {
  expect(lists.filter((key) => !pagedLists.includes(key)).toSorted()).toEqual(
    Object.keys(BOUNDED).toSorted(),
  );
});

const server = withServer();
/** How to call each list, where it is not as the admin with the project's slug. */
let calls, slug;

async function seedWork(project) {
  const { lead, annotator } = project;
  for (const amount of ["1", "2"]) {
    const rates = { annotator: { amount, per: "task" }, reviewer: { amount, per: "task" } };
    await lead.put(`/projects/${slug}/payroll/rates`, { currency: "USD", rates });
  }
  const releases = [];
  for (const index of [0, 1, 2, 3]) {
    const [mine, theirs] = [ternaryCells([1, 1, 1]), ternaryCells([1, 1, 0])];
    const { taskId } = await toAdjudicated(project, mine, theirs, labelRulings(2, [0], "It wanders."));
    const precedent = { taskId, path: "steps.2.label", title: `Case ${index}`, reasoning: "It wanders." };
    await lead.post(`/projects/${slug}/precedents`, { ...precedent, acknowledge: true });
    await annotator.post(`/projects/${slug}/questions`, { text: `Question ${index}` });
    await lead.put(`/projects/${slug}/guidelines`, { text: `Version ${index}` });
    if (index !== 1) releases.push(await freeze(server.admin, slug, `Release ${index}`));
  }
  const { rubric } = await lead.get(`/projects/${slug}`);
  for (const label of ["Step", "Move"]) {
    rubric.fields[0].label = label;
    await lead.put(`/projects/${slug}/rubric`, { rubric });
  }
  return releases;
}

async function seedExercises(admin) {
  const project = await makeProject(admin, { team: ["annotator"] });
  await addTrusted(admin, project.slug, ["practice", "practice", "practice", "exam"]);
  await admin.patch(`/projects/${project.slug}/training`, { qualify: true, practiceTasks: 3, examTasks: 1 });
  for (let done = 0; done < 3; done++) {
    const pass = await work(project, project.annotator, "annotator", RIGHT);
    await project.annotator.post(`/passes/${pass.id}/verdict`, {});
  }
  return { slug: project.slug, userId: project.annotator.id };
}

/** Three endpoints, environments and judges, and a judge with three runs. */
async function seedJudges(admin) {
  const models = await startModelServer(() => ({ hang: true }));
  let judge;
  for (const name of ["one", "two", "three"]) {
    const { id } = await admin.post("/admin/models", { name, baseUrl: models.baseUrl, model: "scripted" });
    await admin.post("/admin/environments", { name, baseUrl: models.baseUrl });
    judge = await admin.post(`/projects/${slug}/judges`, { name, endpointId: id });
  }
  for (let made = 0; made < 3; made++) {
    const { id } = await admin.post(`/judges/${judge.id}/runs`, { scope: "unlabelled" });
    await admin.post(`/judge-runs/${id}/cancel`);
  }
  await models.close();
  return judge;
}

/** Three jobs, each of which waits at a step of its own. */
async function seedForks(admin) {
  const { slug } = await makeProject(admin, { team: [], runs: [textRun("a")] });
  const environment = await addEnvironment(admin, slug);
  const [{ id: taskId }] = (await admin.get(`/projects/${slug}/tasks`)).tasks;
  for (const step of [0, 1, 2]) {
    const { id } = await admin.post(`/projects/${slug}/forks`, { steps: [{ taskId, step }], budget: 1 });
    await vi.waitUntil(async () => (await admin.get(`/fork-jobs/${id}`)).status === "paused", 30_000);
  }
  await vi.waitUntil(
    async () => !(await server.runtime.db.forkJob.count({ where: { holder: { not: null } } })),
    30_000,
  );
  await environment.close();
  return { "GET /projects/{slug}/forks": { slug }, "GET /projects/{slug}/fork-jobs": { slug } };
}

beforeAll(async () => {
  const { admin, runtime } = server;
  const runs = ["a", "b", "c", "d"].map((id) => textRun(id, 3, { policy: { name: "agent" } }));
  const project = await makeProject(admin, { runs, settings: { reworkRounds: 0, auditOneIn: 0 } });
  const { lead, annotator } = project;
  slug = project.slug;
  const releases = await seedWork(project);
  const exercises = await seedExercises(admin);

  const aimless = ["e", "f", "g"].map((id) => textRun(id, 1, { goal: { text: "" } }));
  await importRuns(admin, slug, aimless);
  const broken = await importFile(admin, slug, "broken.jsonl", `${JSON.stringify(textRun("h"))}\n{\n{\n{\n`);
  for (const name of ["one", "two", "three"]) {
    const labelled = textRun(name, 1, { gold: { cells: { "steps.0.label": { value: 1 } } } });
    await importFile(admin, slug, `${name}.json`, JSON.stringify(labelled));
    // Labels of one format share a set, which a new name leaves free for the next.
    const where = { name: "Imported labels", project: { slug } };
    await runtime.db.signal.updateMany({ where, data: { name } });
    await admin.post("/projects", { slug: name, name: "The same name" });
    await lead.post("/tokens", { name });
    const job = await runtime.boss.send("import", { id: name }, { startAfter: 3600 });
    await runtime.db
      .$executeRaw`UPDATE pgboss.job SET state = 'failed', completed_on = now() WHERE id = ${job}::uuid`;
    await lead.post(`/projects/${slug}/invites`, { email: `${name}@example.test`, roles: ["annotator"] });
    await admin.post("/image-sources", { source: `https://${name}.example.test` });
  }
  // Rows of one instant are where paging by time alone goes wrong.
  for (const model of ["apiToken", "invite", "member", "import", "signal", "release"])
    await runtime.db[model].updateMany({ data: { createdAt: new Date("2025-01-01") } });
  await runtime.db.payLine.updateMany({ data: { earnedAt: new Date("2025-01-01") } });
  await runtime.db.task.updateMany({ data: { stateSince: new Date("2025-01-01") } });

  const [task] = (await admin.get(`/projects/${slug}/tasks`)).tasks;
  const [policy] = (await admin.get(`/projects/${slug}/agents`)).policies;
  const judge = await addSignal(server, slug, "judge", { a: { labels: [1, 1, 1] } });
  calls = {
    "GET /projects/{slug}/pairs": await pairedProject(admin).then(({ slug }) => ({ slug })),
    ...(await seedForks(admin)),
    "GET /judges/{id}/runs": await seedJudges(admin),
    "GET /jobs": { query: { state: "failed" } },
    "GET /tokens": { as: lead },
    "GET /notices": { as: annotator },
    "GET /projects/{slug}/feedback": { as: annotator },
    "GET /projects/{slug}/questions/mine": { as: annotator },
    "GET /projects/{slug}/pay": { as: annotator },
    "GET /projects/{slug}/payroll/people/{userId}": { userId: annotator.id },
    "GET /projects/{slug}/members/{userId}/exercises": exercises,
    "GET /projects/{slug}/rubric/versions/{number}/tasks": { number: 1 },
    "GET /projects/{slug}/quality/items": { query: { of: "approved" } },
    "GET /projects/{slug}/agents/runs": { query: { policy: policy.id, measure: "outcome" } },
    "GET /projects/{slug}/leaderboard/steps": { query: { signal: judge.id, gold: 1, said: "missing" } },
    "GET /imports/{id}/notices": { id: broken.id },
    "GET /tasks/{id}/search": { id: task.id, query: { text: "hours" } },
    "GET /releases/{id}/comparison": { id: releases[2].id, query: { base: releases[0].id, kind: "added" } },
  };
});

function callerOf(key) {
  const { as = server.admin, query, ...values } = { slug, ...calls[key] };
  const path = key.slice("GET ".length).replace(/\{(\w+)\}/g, (_, name) => values[name]);
  return (more) => as.attempt("GET", `${path}?${new URLSearchParams({ ...query, ...more })}`);
}

test.each(pagedLists)("%s loses and repeats no row from page to page", async (key) => {
  const call = callerOf(key);
  const name = ROWS[key] ?? arraysOf(contracts[key])[0];
  const { body: whole } = await call({ limit: 20 });
  expect(whole[name]?.length, `too few rows to page: ${whole.detail}`).toBeGreaterThan(1);

  const rows = [];
  for (let cursor; cursor !== null && rows.length < whole[name].length;) {
    const { body } = await call({ limit: 1, ...(cursor && { cursor }) });
    expect(body[name]).toHaveLength(1);
    rows.push(...body[name]);
    cursor = body.next;
    if (rows.length === whole[name].length) expect(cursor === null).toBe(whole.next === null);
  }
  expect(rows).toEqual(whole[name]);

  const forged = Buffer.from('{"id": 7}').toString("base64url");
  for (const cursor of ["nonsense", forged]) expect((await call({ cursor })).status).toBe(422);
});

test("a list that scripts read whole stays whole without a limit", async () => {
  const { id: userId } = await server.admin.get("/me");
  const data = Array.from({ length: 250 }, (_, index) => ({ userId, name: "bulk", hash: `hash-${index}` }));
  await server.runtime.db.apiToken.createMany({ data });
  const { tokens, next } = await server.admin.get("/tokens");
  expect([tokens.filter(({ name }) => name === "bulk").length, next]).toEqual([250, null]);
});

test("a row that goes between two pages costs the next page nothing", async () => {
  const path = `/projects/${slug}/invites`;
  const { invites } = await server.admin.get(path);
  const { next } = await server.admin.get(`${path}?limit=1`);
  await server.admin.delete(`${path}/${invites[0].id}`);
  expect((await server.admin.get(`${path}?cursor=${next}`)).invites).toEqual(invites.slice(1));
});

test("the inbox pages each kind on its own", async () => {
  const runs = [textRun("a"), textRun("b"), textRun("c"), textRun("d", 1, { goal: { text: "" } })];
  const path = `/projects/${(await makeProject(server.admin, { runs, team: [] })).slug}/inbox`;
  const read = async (query) => {
    const { items, next } = await server.admin.get(`${path}?${query}`);
    return { next, found: items.map(({ kind, task }) => `${kind} ${task.trajectoryId}`) };
  };
  const first = await read("limit=2");
  expect(first.found).toEqual(["needs_goal d", "stuck a", "stuck b"]);
  expect(await read(`cursor=${first.next}`)).toEqual({ found: ["stuck c"], next: null });
  expect(await read("kind=needs_goal")).toEqual({ found: ["needs_goal d"], next: null });
});
