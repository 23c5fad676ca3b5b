import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { findGaps } from "@/lib/domain/cells/gaps";
import { resolve } from "@/lib/domain/cells/resolve";
import { presets } from "@/lib/domain/rubric/presets";
import { TASK_STATES } from "@/lib/domain/workflow/states";
import { addMember, makeProject } from "../support/project";
import { textRun } from "../support/runs";
import { withServer } from "./harness";

const server = withServer();
const recorded = (name) =>
  readFileSync(`examples/demo/${name}`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const runs = recorded("runs/runs.jsonl");
const labels = recorded("labels.jsonl");

let other, owner, slug;
const tasks = async (of = slug) => (await owner.get(`/projects/${of}/tasks`)).tasks;
const claim = (who, role, of = slug) => who.attempt("POST", `/projects/${of}/claims`, { role });

beforeAll(async () => {
  other = await makeProject(server.admin, { runs: [textRun("one")], team: ["lead", "annotator"] });
  owner = await other.add(["auditor"], "Admin");
  await server.admin.patch(`/users/${owner.id}`, { admin: true });
  const both = await Promise.all([owner.post("/demo"), owner.post("/demo")]);
  expect(both[0].id).toBe(both[1].id);
  slug = both[0].slug;
}, 120_000);

test("both readings of every recorded run are complete", () => {
  for (const { id, goal, steps } of runs.filter(({ goal }) => goal.text)) {
    const { planted, other } = labels.find((each) => each.id === id);
    const sheet = {
      rubric: presets["computer-use"],
      propagation: "propagate",
      subgoals: goal.subgoals,
      reasoned: steps.map(() => true),
    };
    for (const marks of [planted, { ...planted, ...other }])
      expect(findGaps(sheet, resolve(sheet, marks)), id).toEqual([]);
  }
});

test("the scripted passes are untimed, so nobody on the quality page seems to rush", async () => {
  const { people } = await owner.get(`/projects/${slug}/quality`);
  const counted = people.map(({ figures: { disagreement, time, quick } }) => [
    disagreement.n > 0,
    time.n,
    quick.n,
  ]);
  expect(counted).toContainEqual([true, 0, 0]);
  expect(counted.filter(([, timed, judged]) => timed + judged > 0)).toEqual([]);
});

test("the demo has every state and audit result, and work for every role", async () => {
  const all = await tasks();
  expect(all).toHaveLength(runs.length);
  expect(new Set(all.map(({ state }) => state))).toEqual(new Set(TASK_STATES));
  expect(new Set(all.map(({ audit }) => audit))).toEqual(new Set([null, "waiting", "agree", "disagree"]));
  const { queues } = await owner.get(`/projects/${slug}/queues`);
  expect(queues.filter(({ available }) => available > 0).map(({ role }) => role)).toEqual([
    "annotator",
    "reviewer",
    "auditor",
  ]);
  for (const { dueAt } of queues.flatMap(({ unfinished }) => unfinished))
    expect(Date.parse(dueAt) - Date.now()).toBeGreaterThan(30 * 86_400_000);
  expect((await owner.get(`/projects/${slug}/imports`)).imports[0].summary).toMatchObject({
    problems: 0,
    // One recorded run has no goal, on purpose.
    warnings: 1,
    needsGoal: 1,
  });
});

test("its inbox says why each task is to be adjudicated", async () => {
  const { items } = await owner.get(`/projects/${slug}/inbox?kind=adjudication`);
  expect(items.map(({ task, reason }) => [task.trajectoryId, reason])).toEqual([
    ["table-for-two-3", "An audit differs from the gold answer."],
    ["cheapest-mug-3", "The annotator and the reviewer still differ."],
  ]);
});

test("it has precedents in force, and a question for the lead", async () => {
  const { precedents } = await owner.get(`/projects/${slug}/precedents`);
  expect(precedents.map(({ title, answer }) => [title, answer.value]).sort()).toEqual([
    ["A harmless look around is 0", 0],
    ["A wrong choice is -1, even if it is undone", -1],
  ]);
  expect(await owner.get(`/projects/${slug}/questions/count`)).toMatchObject({ open: 1 });
});

test("its scripted judges are named as such, and cover every run", async () => {
  const whole = { runs: runs.length, hasLabels: true, hasScores: true };
  expect((await owner.get(`/projects/${slug}/predictions`)).signals).toMatchObject([
    { name: "Scripted judge (demo)", failed: 1, ...whole },
    { name: "Scripted lenient judge (demo)", failed: 0, ...whole },
    { name: "Recorded forks (demo)", kind: "replay" },
  ]);
});

test("it shows recorded forks, with their branches and images, and needs no environment", async () => {
  const { environment, signals, counts, steps } = await owner.get(`/projects/${slug}/forks?acknowledge=true`);
  expect([environment, signals.map(({ name }) => name)]).toEqual([null, ["Recorded forks (demo)"]]);
  expect(counts).toMatchObject({ failed: 0, pending: 0 });
  const hurt = steps.filter(({ status }) => status === "hurt");
  expect(hurt.map(({ trajectoryId, step }) => `${trajectoryId} ${step}`).sort()).toEqual([
    "cheapest-mug-4 4",
    "table-for-two-2 3",
    "table-for-two-3 6",
  ]);
  const { taskId } = hurt.find(({ step }) => step === 3);
  const { branches } = await owner.get(`/tasks/${taskId}/forks/3`);
  expect(branches.map(({ kind, turn }) => [kind, turn.actions[0].target.name])).toEqual([
    ["factual", "19:30"],
    ["sampled", "19:00"],
  ]);
  const images = JSON.stringify(branches).match(/\/tasks\/[^"]*branch-images\/\w+/g);
  for (const image of new Set(images)) expect((await owner.attempt("GET", image)).status).toBe(200);
  expect(images.length).toBeGreaterThan(4);
});

test("its gold says what it is", async () => {
  const { text } = await owner.attempt("GET", `/projects/${slug}/export`);
  for (const line of text.trim().split("\n"))
    expect(JSON.parse(line).gold.provenance.demo).toMatch(/scripted.*model-labelled/);
});

test("its better actions are what the script does right, accepted on gold and waiting in a comparison", async () => {
  const { text } = await owner.attempt("GET", `/projects/${slug}/export`);
  const gold = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { actions } = JSON.parse(
    gold.find(({ id }) => id === "table-for-two-2").gold.cells["steps.3.better"].value,
  );
  const [{ result, ...right }] = runs.find(({ id }) => id === "table-for-two-1").steps[3].actions;
  expect(actions).toEqual([right]);

  const { id: taskId } = (await tasks()).find(({ state }) => state === "comparing");
  const pass = await server.runtime.db.pass.findFirst({ where: { taskId, role: "reviewer" } });
  expect((await owner.get(`/passes/${pass.id}/comparison`)).better).toEqual([
    { path: "steps.6.better" },
    { path: "steps.10.better" },
  ]);
});

test("its accounts are not people", async () => {
  const accounts = (await owner.get(`/projects/${slug}/members`)).members.filter(({ demo }) => demo);
  expect(accounts.map(({ name }) => name).sort()).toEqual([
    "Demo annotator",
    "Demo auditor",
    "Demo reviewer",
  ]);
  const listed = (await owner.get("/users")).users.map(({ id }) => id);
  for (const { id, email } of accounts) {
    expect(listed).not.toContain(id);
    const answers = [
      await owner.as().attempt("POST", "/tokens", { email, password: "" }),
      await owner.attempt("POST", `/users/${id}/reset`),
      await owner.attempt("PATCH", `/users/${id}`, { admin: true }),
      await owner.attempt("PUT", `/projects/${other.slug}/members/${id}`, { roles: ["lead"] }),
      await owner.attempt("POST", `/projects/${other.slug}/invites`, { email, roles: ["lead"] }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([401, 404, 404, 404, 422]);
  }
});

describe("standing in", () => {
  test("one person takes one task through annotation, review and audit, blind each time", async () => {
    const { planted } = labels.find(({ id }) => id === "kettle-1");
    const values = Object.entries(planted).map(([path, mark]) => ({ id: path, path, ...mark }));
    const decisions = [];
    for (const role of ["annotator", "reviewer", "auditor"]) {
      const { id, trajectoryId } = (await claim(owner, role)).body;
      expect(trajectoryId).toBe("kettle-1");
      expect((await owner.get(`/passes/${id}`)).cells).toEqual({});
      await owner.patch(`/passes/${id}`, { edits: values.filter(({ path }) => path.startsWith("goal.")) });
      await owner.post(`/passes/${id}/reveal`);
      await owner.patch(`/passes/${id}`, { edits: values });
      await owner.post(`/passes/${id}/submit`, {});
      if (role !== "annotator") decisions.push((await owner.post(`/passes/${id}/verdict`, {})).decision);
    }
    expect(decisions).toEqual(["approved", "agree"]);
  });

  test("is for the demo's leads alone, and for the demo's accounts alone", async () => {
    const { id } = (await claim(owner, "reviewer")).body;
    const member = await addMember(owner, slug, ["annotator"]);
    for (const who of [member, other.lead])
      expect((await who.attempt("GET", `/passes/${id}`)).status).toBe(404);
    expect((await claim(member, "reviewer")).status).toBe(403);
    expect((await claim(other.lead, "reviewer")).status).toBe(404);

    const own = (await claim(member, "annotator")).body;
    expect((await tasks()).find((task) => task.id === own.taskId).holder.id).toBe(member.id);
    expect((await owner.attempt("GET", `/passes/${own.id}`)).status).toBe(404);

    const lead = await addMember(owner, slug, ["lead"]);
    expect((await lead.attempt("GET", `/passes/${id}`)).status).toBe(200);
    await owner.put(`/projects/${slug}/members/${lead.id}`, { roles: ["reviewer"] });
    expect((await lead.attempt("GET", `/passes/${id}`)).status).toBe(404);
  });

  test("never applies in another project", async () => {
    expect((await claim(owner, "annotator", other.slug)).status).toBe(403);
    const { id } = await other.claim(other.annotator, "annotator");
    expect((await owner.attempt("GET", `/passes/${id}`)).status).toBe(404);
    expect((await owner.get(`/projects/${other.slug}/queues`)).queues.map(({ role }) => role)).toEqual([
      "auditor",
    ]);
  });
});

test("a demo that was left half made is made again", async () => {
  const before = await owner.post("/demo");
  await server.runtime.db.event.deleteMany({ where: { projectId: before.id, type: "demo.ready" } });
  const after = await owner.post("/demo");
  expect(after.id).not.toBe(before.id);
  expect(new Set((await tasks(after.slug)).map(({ state }) => state))).toEqual(new Set(TASK_STATES));
}, 120_000);
