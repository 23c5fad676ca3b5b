import { withBetterActions } from "@/lib/domain/rubric/better";
import { presets } from "@/lib/domain/rubric/presets";
import { describe, expect, test } from "vitest";
import { contracts } from "@/lib/contracts/routes";
import { settleChecksJob } from "@/lib/server/training/settle-checks";
import { complete, importRuns, makeProject, toEdits } from "../support/project";
import { bookingCells, bookingRun, goalCells, textRun } from "../support/runs";
import { addTrusted, RIGHT, work, WRONG } from "../support/training";
import { runOut, withServer } from "./harness";

const server = withServer();
const realRuns = (count) => Array.from({ length: count }, (_, index) => textRun(`real-${index}`, 4));
const queueOf = async (person, slug) => (await person.get(`/projects/${slug}/queues`)).queues[0];

test("a newcomer practises with feedback, fails the exam, passes another, and only then gets real work", async () => {
  const { admin } = server;
  const project = await makeProject(admin, { runs: realRuns(1), team: ["annotator"] });
  const { slug, annotator: veteran } = project;
  await work(project, veteran, "annotator", RIGHT);
  await addTrusted(admin, slug, ["practice", "exam", "exam", "exam"]);
  await admin.patch(`/projects/${slug}/training`, { qualify: true, examTasks: 2 });
  const newcomer = await project.add(["reviewer"], "newcomer");
  const standings = async () =>
    (await admin.get(`/projects/${slug}/training`)).people.map(({ name, standing }) => `${name} ${standing}`);
  expect(await standings()).toEqual(["newcomer qualifying", "annotator active"]);
  const [waiting] = (await admin.get(`/projects/${slug}/tasks?state=awaiting_review`)).tasks;
  expect(
    (await admin.attempt("POST", `/tasks/${waiting.id}/reassign`, { userId: newcomer.id })).body.detail,
  ).toMatch(/not qualified/);

  expect(await queueOf(newcomer, slug)).toMatchObject({ exercise: "practice", available: 1 });
  const practice = await project.claim(newcomer, "reviewer");
  expect((await newcomer.attempt("GET", `/passes/${practice.id}/comparison`)).status).toBe(409);
  expect((await newcomer.get(`/tasks/${practice.taskId}/steps/0`)).index).toBe(0);
  await complete(newcomer, practice, WRONG);
  const { rows } = await newcomer.get(`/passes/${practice.id}/comparison`);
  expect(rows[2]).toMatchObject({
    status: "disagree",
    annotator: { value: -1, note: "It reads the wrong page." },
  });
  expect((await project.claim(newcomer, "reviewer")).id).toBe(practice.id);
  await newcomer.post(`/passes/${practice.id}/verdict`);

  const exam = await work(project, newcomer, "reviewer", RIGHT);
  expect(exam.exercise).toBe("exam");
  expect((await newcomer.attempt("GET", `/passes/${exam.id}/comparison`)).status).toBe(409);
  await work(project, newcomer, "reviewer", WRONG);
  expect(await project.claim(newcomer, "reviewer")).toBeNull();
  expect((await queueOf(newcomer, slug)).emptyBecause).toBe("exam-failed");
  const [failed] = (await admin.get(`/projects/${slug}/training`)).people;
  expect(failed).toMatchObject({ standing: "failed", practised: 1, exam: { value: 0.5, n: 10, tasks: 2 } });

  // One unseen exam task is left, and the exam takes two.
  await admin.put(`/projects/${slug}/members/${newcomer.id}/standing`, { standing: "qualifying" });
  expect((await work(project, newcomer, "reviewer", RIGHT)).trajectoryId).toBe("exam-3");
  expect((await queueOf(newcomer, slug)).emptyBecause).toBe("exam-unready");
  await admin.patch(`/projects/${slug}/training`, { examTasks: 1 });
  expect(await project.claim(newcomer, "reviewer")).toMatchObject({ taskId: waiting.id, role: "reviewer" });
});

test("failed checks pause a person and free their work, their gold can be sent back, and no check counts anywhere", async () => {
  const { admin } = server;
  const project = await makeProject(admin, {
    runs: realRuns(4),
    team: ["annotator", "reviewer"],
    settings: { auditOneIn: 0 },
  });
  const { slug, annotator, reviewer } = project;
  const second = await project.add(["annotator", "reviewer"]);
  await addTrusted(admin, slug, ["check", "check", "check"]);
  const rules = (checkPercent) => admin.patch(`/projects/${slug}/training`, { checkPercent, checkWindow: 2 });
  async function approveOne() {
    await rules(0);
    const { taskId } = await work(project, annotator, "annotator", RIGHT);
    await reviewer.post(`/passes/${(await work(project, reviewer, "reviewer", RIGHT)).id}/verdict`);
    return taskId;
  }
  const beforeDoubt = await approveOne();
  await rules(100);
  await work(project, annotator, "annotator", RIGHT);
  const inDoubt = await approveOne();
  const underReview = await work(project, annotator, "annotator", RIGHT);

  const reports = [
    "tasks",
    "progress",
    "inbox",
    "agreement",
    "agents",
    "quality/agreement",
    "signals",
    "export",
    "export?format=passes",
    "export/summary",
  ];
  const leadSees = () =>
    Promise.all(reports.map(async (path) => (await admin.attempt("GET", `/projects/${slug}/${path}`)).text));
  const before = await leadSees();
  await rules(100);
  const check = await work(project, annotator, "annotator", WRONG);
  expect(check.trajectoryId).toMatch(/^check/);
  await settleChecksJob.run({});
  expect(await leadSees()).toEqual(before);
  expect((await admin.attempt("POST", `/tasks/${check.taskId}/escalate`)).status).toBe(409);
  expect((await admin.get(`/tasks/${check.taskId}/labels`)).gold["steps.2.label"].value).toBe(-1);

  expect(await project.claim(annotator, "annotator")).toBeNull();
  expect((await queueOf(annotator, slug)).emptyBecause).toBe("paused");
  const [paused] = (await admin.get(`/projects/${slug}/training`)).people;
  expect(paused).toMatchObject({
    standing: "paused",
    checks: { value: 0.5, tasks: 2 },
    doubt: { tasks: 1 },
    unseen: { check: 1 },
  });

  await rules(0);
  const review = await work(project, reviewer, "reviewer", WRONG);
  expect(review.taskId).toBe(underReview.taskId);
  expect((await reviewer.post(`/passes/${review.id}/verdict`)).decision).toBe("adjudication");

  const sendBack = `/projects/${slug}/members/${annotator.id}/send-back`;
  expect(await admin.post(sendBack)).toMatchObject({ review: 1, adjudication: 0 });
  expect((await admin.attempt("POST", sendBack, {})).status).toBe(409);
  expect((await admin.get(`/tasks/${beforeDoubt}`)).state).toBe("approved");
  expect(await project.claim(reviewer, "reviewer")).toBeNull();
  const again = await work(project, second, "reviewer", RIGHT);
  expect(again.taskId).toBe(inDoubt);
  expect((await second.post(`/passes/${again.id}/verdict`)).decision).toBe("approved");

  await admin.put(`/projects/${slug}/members/${annotator.id}/standing`, { standing: "active" });
  await rules(100);
  await work(project, annotator, "annotator", WRONG);
  expect((await project.claim(annotator, "annotator")).trajectoryId).toBe("real-3");
  // One task has had both reviewers by now, so a lead rules on it.
  await admin.put(`/projects/${slug}/members/${annotator.id}/standing`, { standing: "paused" });
  expect(await admin.post(sendBack, { since: new Date(0).toISOString() })).toMatchObject({
    review: 1,
    adjudication: 1,
  });
  expect((await admin.get(`/projects/${slug}/tasks?search=real-3`)).tasks[0].state).toBe("queued");
});

describe("a hidden check cannot be told from a real task", () => {
  /** Two projects hold the same runs. In one the person's next task is "twin" itself; in the other "twin" is gold, and they get a check of it. */
  async function transcript(role, state, hidden) {
    const { admin } = server;
    const [twin, other, spare] = await Promise.all(["twin", "other", "spare"].map((id) => bookingRun(id)));
    const project = await makeProject(admin, {
      rubric: withBetterActions(presets["computer-use"], true),
      settings: { auditOneIn: 0 },
      runs: hidden ? [twin, other, spare] : [other, twin, spare],
      team: [],
    });
    const { slug } = project;
    const [person, first, second] = await Promise.all([
      project.add([role], "person"),
      project.add(["annotator", "lead"], "first"),
      project.add(["reviewer", "lead"], "second"),
    ]);
    const better = { "steps.3.better": JSON.stringify({ actions: [], message: "I could not book it." }) };
    const annotate = () => work(project, first, "annotator", { ...bookingCells, ...better });
    const review = async () =>
      second.post(`/passes/${(await work(project, second, "reviewer", bookingCells)).id}/verdict`);
    const gold = await annotate();
    await review();
    if (hidden) await admin.put(`/projects/${slug}/trusted-tasks`, { ids: [gold.taskId], use: "check" });
    await admin.patch(`/projects/${slug}/training`, { checkPercent: 100 });
    await admin.put(`/projects/${slug}/payroll/rates`, {
      currency: "USD",
      rates: { [role]: { amount: "2", per: "step" } },
    });
    if (role === "reviewer") await annotate().then(annotate);

    const lines = [];
    async function call(method, path, body?) {
      const answer = await person.attempt(method, path, body);
      lines.push(`${method} ${path} ${answer.status} ${[...answer.headers]} ${answer.text}`);
      return answer.body;
    }
    const claim = (more = {}) => call("POST", `/projects/${slug}/claims`, { role, ...more });
    const pass = await claim({ ahead: true });
    const act = (action, body = {}) => call("POST", `/passes/${pass.id}/${action}`, body);
    const save = (cells) => call("PATCH", `/passes/${pass.id}`, { edits: toEdits(cells) });
    // Every read that can name the project, the pass or the task, so that a route added later is covered too.
    const reads = Object.keys(contracts)
      .filter((route) => route.startsWith("GET ") && !route.endsWith(".json"))
      .map((route) =>
        route
          .slice(4)
          .replace("{slug}", slug)
          .replace("/passes/{id}", `/passes/${pass.id}`)
          .replace("/tasks/{id}", `/tasks/${pass.taskId}`)
          .replace("{index}", "0"),
      )
      .filter((path) => !path.includes("{") && !["/tokens", "/me"].includes(path));
    async function look() {
      for (const path of reads) await call("GET", `${path}?text=site`);
    }

    await runOut(server, pass);
    await claim();
    await look();
    await act("submit");
    await save(goalCells);
    await call("POST", `/passes/${pass.id}/questions`, { text: "Which day is meant?" });
    await act("reveal");
    await runOut(server, pass);
    await look();
    await claim();
    await save({ ...bookingCells, ...(role === "reviewer" ? { "steps.2.label": 1 } : better) });
    await look();
    // Pay shows no time for a pass of under a second, which one of the two might be.
    await server.runtime.db.pass.update({ where: { id: pass.id }, data: { activeMs: 60_000 } });
    await act("submit");
    await look();
    if (role === "reviewer") {
      await act("verdict", {
        conceded: state === "approved" ? [{ path: "steps.2.label", note: "Fair." }] : [],
        better: [{ path: "steps.3.better", decision: "rejected", note: "Say why." }],
      });
    } else {
      // Review gets as far as the person's submission.
      if (hidden) await annotate();
      await review();
      await settleChecksJob.run({});
    }
    await look();

    const ids = [];
    const text = lines
      .join("\n")
      .replaceAll(slug, "SLUG")
      .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "TIME")
      .replace(/"(activeMs|hourly)":[\d".]+/g, "MEASURED")
      .replace(/"id":\d+,"project"/g, "NOTICE")
      .replace(
        /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g,
        (id) => `ID${ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1}`,
      );
    return { lines: text.split("\n"), task: await admin.get(`/tasks/${pass.taskId}`) };
  }

  test.each([
    ["annotator", "approved"],
    ["reviewer", "rework"],
    ["reviewer", "approved"],
  ])("by any response to its %s, from the claim until it is %s", async (role, state) => {
    const [real, check] = [await transcript(role, state, false), await transcript(role, state, true)];
    expect([real.task, check.task]).toMatchObject([
      { trajectoryId: "twin", state, detail: { copyOf: null } },
      { trajectoryId: "twin", state, detail: { copyOf: { kind: "check" } } },
    ]);
    expect(check.lines).toEqual(real.lines);
  });
});

test("checks come at about the set rate, never twice to one person, and never to a lead or in place of nothing", async () => {
  const { admin } = server;
  const project = await makeProject(admin, { team: ["annotator"], workflow: "single" });
  const { slug, annotator } = project;
  await addTrusted(admin, slug, Array(40).fill("check"));
  await admin.patch(`/projects/${slug}/training`, { checkPercent: 50 });
  expect(await project.claim(annotator, "annotator")).toBeNull();

  await importRuns(admin, slug, realRuns(41));
  const given = [];
  for (let n = 0; n < 40; n++) {
    const pass = await project.claim(annotator, "annotator");
    await annotator.post(`/passes/${pass.id}/skip`);
    given.push(pass.trajectoryId);
  }
  expect(new Set(given).size).toBe(40);
  // The draw is not seeded, as it must not be predictable. A fair one falls outside these bounds once in 5 million.
  const checks = given.filter((id) => id.startsWith("check")).length;
  expect([checks > 4, checks < 36]).toEqual([true, true]);
  expect((await queueOf(annotator, slug)).skipped).toBe(40);

  await admin.patch(`/projects/${slug}/training`, { checkPercent: 100 });
  const lead = await project.add(["annotator", "lead"]);
  expect((await project.claim(lead, "annotator")).trajectoryId).toMatch(/^real/);
});

test("a newcomer neither writes nor challenges a real goal's subgoals", async () => {
  const { admin } = server;
  const gold = { cells: { "steps.0.label": { value: 1 } } };
  const runs = [{ ...(await bookingRun("listed")), gold }, textRun("unlisted", 1, { gold })];
  const project = await makeProject(admin, { rubric: "computer-use", runs, team: ["annotator"] });
  const { slug, annotator } = project;
  await admin.post(`/signals/${(await admin.get(`/projects/${slug}/signals`)).signals[0].id}/adopt`, {});
  const [listed, unlisted] = (await admin.get(`/projects/${slug}/trusted-tasks`)).tasks;
  const trust = ({ id }) =>
    admin.attempt("PUT", `/projects/${slug}/trusted-tasks`, { ids: [id], use: "practice" });
  expect((await trust(unlisted)).body.detail).toMatch(/needs its subgoals first/);
  await trust(listed);
  await admin.patch(`/projects/${slug}/training`, { qualify: true });
  await work(project, annotator, "annotator", {
    ...bookingCells,
    "goal.subgoalsComplete": { value: false, note: "One is missing." },
  });
  expect((await admin.get(`/projects/${slug}/inbox`)).counts.subgoals).toBe(0);
});
