import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { notify } from "@/lib/server/notices/notify";
import { labelRulings, toAdjudicated } from "../support/feedback";
import { complete, importRuns, makeProject } from "../support/project";
import { bookingCells, bookingRun, ternaryCells, textRun } from "../support/runs";
import { toApproved, toComparison } from "../support/stages";
import { addTrusted, work } from "../support/training";
import { withServer } from "./harness";

const server = withServer();
const CLEAN = ternaryCells([1, 1, 1, 1]);
const ERRING = ternaryCells([1, -1, null, null]);
const ROOT = "steps.1.label";
const people = {};

beforeAll(async () => {
  const first = await makeProject(server.admin);
  for (const role of ["lead", "annotator", "reviewer", "auditor"]) people[role] = first[role];
});

/** A new project for the same four people, since each account costs a password hash. */
async function projectOf(runs, { roles = {}, settings = {}, ...more } = {}) {
  const { admin } = server;
  const project = await makeProject(admin, {
    runs: typeof runs === "number" ? Array.from({ length: runs }, (_, n) => textRun(`run-${n}`, 4)) : runs,
    settings: { reworkRounds: 0, auditOneIn: 0, ...settings },
    team: [],
    ...more,
  });
  const base = `/projects/${project.slug}`;
  for (const [name, person] of Object.entries(people)) {
    const { code } = await admin.post(`${base}/invites`, {
      email: person.email,
      roles: roles[name] ?? [name],
    });
    await person.post(`/invites/${code}/accept`, {});
  }
  const noticesOf = async (person) =>
    (await person.get("/notices")).notices.filter((notice) => notice.project.slug === project.slug);
  return { ...project, ...people, base, noticesOf };
}

const overturn = (project, verdict?) =>
  toAdjudicated(project, ERRING, CLEAN, labelRulings(1, [1, 1, 1], "Paging on is fine."), verdict);
const codeOf = async (person, method, path, body?) => (await person.attempt(method, path, body)).body?.code;
const titles = async (person, { base }, query = "") =>
  (await person.get(`${base}/precedents${query}`)).precedents.map(({ title }) => title);
const precede = ({ lead, base }, taskId, title, path = ROOT) =>
  lead.post(`${base}/precedents`, { taskId, path, title, reasoning: "A later page is no repeat." });

const backfill = () =>
  readdirSync("prisma/migrations")
    .map((name) => readFileSync(`prisma/migrations/${name}/migration.sql`, "utf8"))
    .join("")
    .match(/INSERT INTO "Overturn"[^;]*/)[0];

test("notices fold while unread, are paged, and go with membership", async () => {
  const { base, slug, annotator, reviewer, noticesOf } = await projectOf(0);
  const { db } = server.runtime;
  const { id: projectId } = await db.project.findUnique({ where: { slug } });
  const send = (text) => notify(db, [annotator.id], { projectId, kind: "test", text, page: "guidelines" });
  for (const text of ["Again", "Once", "Again"]) await send(text);
  const [again, once] = await noticesOf(annotator);
  expect([again, once]).toMatchObject([
    { text: "Again", count: 2, href: `${base}/guidelines` },
    { count: 1 },
  ]);

  await reviewer.post("/notices/read", { id: once.id });
  await annotator.post("/notices/read", { id: again.id });
  await send("Again");
  expect((await noticesOf(annotator)).map(({ count, read }) => [count, read])).toEqual([
    [1, false],
    [2, true],
    [1, false],
  ]);

  for (let n = 0; n < 20; n++) await send(`Number ${n}`);
  const { notices, unread, next } = await annotator.get("/notices");
  expect([notices.length, unread, (await annotator.get(`/notices?cursor=${next}`)).notices.length]).toEqual([
    20, 22, 3,
  ]);
  await annotator.post("/notices/read", { id: notices[1].id, older: true });
  expect((await annotator.get("/notices")).unread).toBe(1);
  await server.admin.delete(`${base}/members/${annotator.id}`);
  expect(await annotator.get("/notices")).toEqual({ notices: [], unread: 0, next: null });
});

test("each worker sees what was overturned and why, with the step and without the other's name", async () => {
  const project = await projectOf(4);
  const { base, annotator, reviewer, lead, noticesOf } = project;
  await toApproved(project, CLEAN);
  const ruled = await overturn(project, { notes: [{ path: ROOT, note: "It is a new page." }] });
  const conceded = await toComparison(project, ERRING, CLEAN);
  await conceded.verdict({ conceded: [{ path: ROOT, note: "I missed that." }] });
  await lead.patch(base, { settings: { reworkRounds: 1 } });
  const reworked = await toComparison(project, ternaryCells([0, 1, 1, 1]), CLEAN);
  await reworked.verdict({ note: "Searching is progress." });
  await complete(annotator, reworked.annotation, CLEAN);
  expect((await annotator.get(`/passes/${reworked.annotation.id}/feedback`)).items).toEqual([]);
  await reworked.verdict();

  const mine = await annotator.get(`${base}/feedback`);
  expect(mine.tasks).toMatchObject([
    {
      trajectoryId: "run-3",
      items: [{ how: "reworked", reasons: [{ from: "remark", text: "Searching is progress." }] }],
    },
    {
      goal: "Find the opening hours for run-1",
      unread: true,
      items: [
        {
          topic: { subject: "Step 2" },
          step: { reasoning: "Page 2 may list the hours." },
          mine: { value: -1, note: "It reads the wrong page." },
          final: { value: 1 },
          followers: [2, 3],
          how: "ruled",
          reasons: [
            { from: "ruling", text: "Paging on is fine." },
            { from: "remark", text: "It is a new page." },
          ],
        },
      ],
    },
  ]);
  for (const { id, email } of [reviewer, lead])
    expect(JSON.stringify(mine)).not.toMatch(new RegExp(`${id}|${email}`));
  expect((await reviewer.get(`${base}/feedback`)).tasks).toMatchObject([
    {
      items: [
        { how: "conceded", followers: [2, 3], reasons: [{ text: "I missed that." }, { from: "note" }] },
      ],
    },
  ]);

  expect(await noticesOf(reviewer)).toEqual([]);
  expect(await noticesOf(annotator)).toMatchObject([{ kind: "overturned", count: 1, read: false }]);
  await annotator.post(`${base}/feedback/read`, { of: "overturned" });
  expect(await noticesOf(annotator)).toMatchObject([{ read: true }]);

  // The migration finds the same in work that was approved before there was an index.
  const { db } = server.runtime;
  const index = () =>
    db.overturn.findMany({ select: { passId: true, paths: true }, orderBy: { passId: "asc" } });
  const indexed = await index();
  await db.overturn.deleteMany();
  await db.$executeRawUnsafe(backfill());
  expect(await index()).toEqual(indexed);

  await lead.post(`/tasks/${ruled.taskId}/reopen`);
  expect(await annotator.get(`${base}/feedback`)).toMatchObject({ total: 1, tasks: [{ unread: false }] });
});

test("an appeal is made once, and upholding it adjudicates new gold, by a lead who did not work on the task", async () => {
  const project = await projectOf(1, { roles: { reviewer: ["reviewer", "lead"] } });
  const { base, annotator, reviewer, lead, noticesOf } = project;
  const { taskId, annotation, review } = await overturn(project);
  await precede(project, taskId, "Paging is progress");
  const appeals = `/passes/${annotation.id}/appeals`;
  const reason = "Page 1 had the hours.";
  expect(await codeOf(annotator, "POST", appeals, { path: "steps.0.label", reason })).toBe("not-overturned");
  expect(await codeOf(annotator, "POST", appeals, { path: ROOT, reason: " " })).toBe("invalid");
  const { id } = await annotator.post(appeals, { path: ROOT, reason });
  expect(await codeOf(annotator, "POST", appeals, { path: ROOT, reason })).toBe("already-appealed");
  expect(await lead.get(`${base}/questions/count`)).toEqual({ open: 1 });

  const reply = `/questions/${id}/reply`;
  const upholding = { decision: "uphold", reply: "The hours were there." };
  expect(await codeOf(reviewer, "POST", reply, upholding)).toBe("not-eligible");
  expect(await codeOf(lead, "POST", reply, { reply: "Hm." })).toBe("invalid");
  await lead.post(reply, upholding);
  expect(await codeOf(lead, "POST", reply, upholding)).toBe("already-replied");

  const [{ gold }] = await project.gold();
  expect(gold).toMatchObject({ labels: [1, -1, -1, -1], cells: { [ROOT]: { note: upholding.reply } } });
  expect((await lead.get(`/tasks/${taskId}/labels`)).approvals).toMatchObject([
    {},
    { via: "adjudication", person: { id: lead.id } },
  ]);
  const { events } = (await lead.get(`/tasks/${taskId}`)).detail;
  expect(events.slice(-4).map(({ type }) => type)).toEqual([
    "appealed",
    "appeal-upheld",
    "escalated",
    "adjudicated",
  ]);
  expect((await noticesOf(annotator))[0].text).toBe("Your appeal was upheld.");
  expect((await annotator.get(`${base}/feedback`)).tasks).toEqual([]);
  expect((await annotator.get(`${base}/questions/mine`)).questions).toMatchObject([
    { status: "upheld", reply: upholding.reply, unread: true },
  ]);

  // The precedent no longer stands, until a lead brings it up to date.
  expect(await titles(annotator, project)).toEqual([]);
  expect((await noticesOf(lead))[0].kind).toBe("precedent-changed");
  const [lapsed] = (await lead.get(`${base}/precedents?status=lapsed`)).precedents;
  expect(lapsed.lead).toMatchObject({ status: "changed", gold: "Wrong" });
  await lead.patch(`/precedents/${lapsed.id}`, { follow: true, title: "Stop at the answer" });
  expect((await annotator.get(`${base}/precedents`)).precedents).toMatchObject([
    { title: "Stop at the answer", answer: { value: -1 } },
  ]);

  // Now the reviewer is overturned. Their appeal gets its way through an ordinary adjudication.
  await reviewer.post(`/passes/${review.id}/appeals`, { path: ROOT, reason: "It could not know." });
  await lead.post(`/tasks/${taskId}/escalate`);
  expect((await lead.get(`${base}/questions`)).questions[0].cannot.uphold).toMatch(/out of gold/);
  await lead.post(`/tasks/${taskId}/adjudication`, { cells: labelRulings(1, [1, 1, 1]) });
  expect((await reviewer.get(`${base}/questions/mine`)).questions).toMatchObject([{ status: "upheld" }]);
  expect(await codeOf(annotator, "POST", appeals, { path: ROOT, reason })).toBe("already-appealed");

  // Blind to it again, the annotator is not shown the gold that their appeal quotes.
  await lead.post(`/tasks/${taskId}/reopen`);
  await project.claim(annotator, "annotator");
  expect((await annotator.get(`${base}/questions/mine`)).questions).toEqual([]);
});

test("in overlap only the outvoted annotator is overturned, and a rejected appeal leaves gold alone", async () => {
  const roles = { reviewer: ["annotator"], auditor: ["annotator"] };
  const project = await projectOf(1, { workflow: "overlap", roles, settings: { overlapAnnotators: 3 } });
  const { base, annotator, reviewer, auditor, lead } = project;
  await work(project, reviewer, "annotator", CLEAN);
  await work(project, auditor, "annotator", CLEAN);
  const pass = await work(project, annotator, "annotator", ERRING);
  await lead.post(`/tasks/${pass.taskId}/adjudication`, { cells: labelRulings(1, [1, 1, 1], "Fine.") });
  const totals = [annotator, reviewer, auditor].map(
    async (each) => (await each.get(`${base}/feedback`)).total,
  );
  expect(await Promise.all(totals)).toEqual([1, 0, 0]);

  const { id } = await annotator.post(`/passes/${pass.id}/appeals`, { path: ROOT, reason: "Look again." });
  await lead.post(`/questions/${id}/reply`, { decision: "reject", reply: "It stands." });
  expect((await project.gold())[0].gold.labels).toEqual([1, 1, 1, 1]);
  expect((await annotator.get(`/passes/${pass.id}/feedback`)).items).toMatchObject([
    { appeal: { status: "rejected", reply: "It stands." } },
  ]);
});

test("a question is withheld from a blind lead, sealed for one who could still label, and costs them the task", async () => {
  const roles = { reviewer: ["reviewer", "lead"], auditor: ["auditor", "lead"] };
  const project = await projectOf(1, { roles });
  const { base, annotator, reviewer, auditor, lead } = project;
  const pass = await project.claim(annotator, "annotator");
  const ask = (body) =>
    annotator.attempt("POST", `/passes/${pass.id}/questions`, { text: "Is my -1 right?", ...body });
  expect([(await ask({ path: "steps.9.label" })).status, (await ask({ step: 4 })).status]).toEqual([
    422, 422,
  ]);
  const { id } = (await ask({ path: ROOT })).body;
  const listed = async (person) => (await person.get(`${base}/questions`)).questions;

  expect(await listed(reviewer)).toEqual([
    { id, sealed: true, at: expect.any(String), goal: expect.any(String) },
  ]);
  expect(await codeOf(reviewer, "GET", `/questions/${id}`)).toBe("would-expose");
  expect(await listed(lead)).toMatchObject([
    { askerBlind: true, asker: { id: annotator.id }, step: { index: 1 } },
  ]);
  await auditor.get(`/questions/${id}?acknowledge=true`);
  expect(await server.runtime.db.exposure.count({ where: { taskId: pass.taskId, userId: auditor.id } })).toBe(
    1,
  );

  await ask({ text: "And step 3?" });
  await lead.post(`/questions/${id}/reply`, { reply: "See the guidelines." });
  expect((await annotator.get(`/passes/${pass.id}/help`)).questions).toMatchObject([
    { status: "open" },
    { reply: "See the guidelines.", unread: true },
  ]);
  await annotator.post(`/passes/${pass.id}/help/read`);
  expect(await project.noticesOf(annotator)).toMatchObject([{ kind: "answered", read: true }]);
  expect((await annotator.get(`${base}/questions/mine`)).unread).toBe(0);

  await complete(annotator, pass, ERRING);
  expect(await project.claim(reviewer, "reviewer")).toMatchObject({ taskId: pass.taskId });
  expect([await listed(reviewer), await reviewer.get(`${base}/questions/count`)]).toEqual([[], { open: 0 }]);
  expect(await codeOf(reviewer, "GET", `/questions/${id}?acknowledge=true`)).toBe("blind");
  expect(await listed(lead)).toMatchObject([{ text: "And step 3?", askerBlind: false }]);
});

test("a hidden check answers its holder as a real task does, and only the lead is told", async () => {
  const project = await projectOf(2, { workflow: "single" });
  const { base, slug, annotator, lead } = project;
  await addTrusted(server.admin, slug, ["check", "exam", "practice"]);
  const trusted = (await lead.get(`${base}/trusted-tasks`)).tasks.toSorted((a, b) =>
    a.use.localeCompare(b.use),
  );
  for (const { id, use } of trusted) await precede(project, id, use);
  expect([await titles(annotator, project), (await titles(lead, project)).length]).toEqual([["practice"], 3]);

  async function sitting(checkPercent) {
    await lead.patch(`${base}/training`, { checkPercent });
    const pass = await project.claim(annotator, "annotator");
    const at = `/passes/${pass.id}`;
    const { id } = await annotator.post(`${at}/questions`, { text: "Which?", path: ROOT });
    const [told] = (await lead.get(`${base}/questions`)).questions;
    await lead.post(`/questions/${id}/reply`, { reply: "Read on." });
    async function seen() {
      const {
        precedents,
        questions: [{ id, at: asked, repliedAt, goal, ...question }],
      } = await annotator.get(`${at}/help`);
      const appeal = await annotator.attempt("POST", `${at}/appeals`, { path: ROOT, reason: "Why?" });
      return [precedents, question, await annotator.get(`${at}/feedback`), appeal.text];
    }
    const before = await seen();
    await complete(annotator, pass, CLEAN);
    return { pass, told, seen: [before, await seen()] };
  }
  const [real, check] = [await sitting(0), await sitting(100)];
  expect(check.seen).toEqual(real.seen);
  expect(real.told).toMatchObject({ exercise: null, taskId: real.pass.taskId });
  expect(check.told).toMatchObject({ exercise: "check", taskId: trusted[0].id });
  expect((await annotator.get(`${base}/feedback`)).total).toBe(0);
});

test("a precedent is searchable, shows beside its field but never on its own goal, and spares the audit", async () => {
  const goal = { id: "shared", text: "Find the museum's hours" };
  const runs = [textRun("first", 4, { goal }), textRun("second", 4, { goal }), textRun("other", 4)];
  const project = await projectOf(runs, { settings: { auditOneIn: 2 } });
  const { base, annotator, auditor, lead, noticesOf } = project;
  const { taskId, annotation } = await overturn(project);
  const { id } = await precede(project, taskId, "Paging is progress");
  const again = { taskId, path: ROOT, title: "Twice", reasoning: "No." };
  expect(await codeOf(lead, "POST", `${base}/precedents`, again)).toBe("already-precedent");

  const found = (query) => titles(annotator, project, query).then(({ length }) => length);
  const queries = ["?text=MUSEUM+paging", "?text=results+page+2", "?text=%25", "?field=run.result"];
  expect(await Promise.all(queries.map(found))).toEqual([1, 1, 0, 0]);
  expect((await annotator.get(`${base}/precedents`)).precedents[0].lead).toBeUndefined();
  const beside = async (pass) => (await annotator.get(`/passes/${pass.id}/help`)).precedents;
  expect(await beside(annotation)).toEqual([]);

  const sibling = await project.claim(annotator, "annotator");
  expect([await beside(sibling), await found("")]).toEqual([[], 0]);
  await complete(annotator, sibling, CLEAN);
  expect([await found(""), await found(`?pass=${sibling.id}`)]).toEqual([1, 0]);
  const other = await project.claim(annotator, "annotator");
  expect(await beside(other)).toEqual([
    { field: "step.label", total: 1, title: "Paging is progress", answer: "Correct" },
  ]);

  // Held back while it could be drawn, while its audit waits, and during it.
  expect([await titles(auditor, project), await noticesOf(auditor)]).toEqual([[], []]);
  await lead.post(`${base}/audit-draws`);
  await server.runtime.db.task.update({ where: { id: taskId }, data: { audit: "waiting" } });
  expect(await titles(auditor, project)).toEqual([]);
  const audit = await project.claim(auditor, "auditor");
  expect([audit.taskId, await titles(auditor, project)]).toEqual([taskId, []]);
  const appeal = await annotator.post(`/passes/${annotation.id}/appeals`, {
    path: ROOT,
    reason: "Look again.",
  });
  const upholding = { decision: "uphold", reply: "Yes." };
  expect((await lead.attempt("POST", `/questions/${appeal.id}/reply`, upholding)).body.detail).toMatch(
    /audit/,
  );
  await complete(auditor, audit, CLEAN);
  expect(await titles(auditor, project)).toEqual(["Paging is progress"]);

  await lead.patch(`/precedents/${id}`, { retired: true });
  expect([await beside(other), await titles(lead, project, "?status=retired")]).toEqual([
    [],
    ["Paging is progress"],
  ]);
  expect(await codeOf(annotator, "GET", `${base}/precedents?status=retired`)).toBe("forbidden");
});

test("an appeal does not send a task that auditors know as a precedent into a second draw", async () => {
  const project = await projectOf(1);
  const { base, annotator, auditor, lead } = project;
  const { taskId, annotation } = await overturn(project);
  await precede(project, taskId, "Seen");
  expect(await titles(auditor, project)).toEqual(["Seen"]);
  expect(await server.runtime.db.exposure.count({ where: { taskId, userId: auditor.id } })).toBe(1);
  await lead.patch(base, { settings: { auditOneIn: 1 } });
  const { id } = await annotator.post(`/passes/${annotation.id}/appeals`, {
    path: ROOT,
    reason: "Look again.",
  });
  await lead.post(`/questions/${id}/reply`, { decision: "uphold", reply: "Yes." });
  expect(await lead.get(`/tasks/${taskId}`)).toMatchObject({ state: "approved", audit: null });
});

test("a precedent gives its own screenshots alone, and a goal's answer waits for those who may yet be asked it", async () => {
  const project = await projectOf([await bookingRun("first", "book")], { rubric: "computer-use" });
  const { base, slug, annotator, auditor, lead } = project;
  const { taskId } = await toApproved(project, bookingCells);
  await precede(project, taskId, "Of the goal", "goal.clarity");
  await precede(project, taskId, "Of a step");
  await importRuns(server.admin, slug, [
    { ...(await bookingRun("second", "book")), policy: { name: "other" } },
  ]);
  expect([await titles(auditor, project), await titles(annotator, project)]).toEqual([
    ["Of a step"],
    ["Of a step", "Of the goal"],
  ]);

  const [{ id, step }] = (await auditor.get(`${base}/precedents`)).precedents;
  const status = async (url) => (await auditor.attempt("GET", url.replace("/api/v1", ""))).status;
  const elsewhere = (await lead.get(`/tasks/${taskId}/steps/0`)).before.url.split("/").at(-1);
  expect([await status(step.before.url), await status(`/precedents/${id}/images/${elsewhere}`)]).toEqual([
    200, 404,
  ]);
  await lead.post(`/tasks/${taskId}/archive`);
  expect([await titles(auditor, project), await status(step.before.url)]).toEqual([[], 404]);
});
