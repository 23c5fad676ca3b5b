import { beforeAll, expect, test } from "vitest";
import { storeRollouts } from "@/lib/server/rollouts/store-rollouts";
import { complete, makeProject } from "../support/project";
import { ternaryCells, textRun } from "../support/runs";
import { addSignal } from "../support/stored-signal";
import { withServer } from "./harness";

const server = withServer();
const IDS = Array.from({ length: 12 }, (_, at) => `run-${at}`);
const causeOf = (id) => 1 + (IDS.indexOf(id) % 2);
const each = (make) => Object.fromEntries(IDS.map((id) => [id, make(causeOf(id))]));
const steps = (make) => [0, 1, 2, 3].map(make);
let project, replay;

const read = (query = "", as = server.admin) => as.get(`/projects/${project.slug}/credit-audit${query}`);

// In each run one step hurts, the last has no alternative, and the first helps. Three runs have gold, and one step failed.
beforeAll(async () => {
  const { db } = server.runtime;
  project = await makeProject(server.admin, {
    runs: IDS.map((id) => textRun(id, 4, { goal: { text: `Goal of ${id}` } })),
    workflow: "single",
    team: ["annotator", "lead"],
  });
  const { slug, annotator, claim } = project;
  for (let count = 0; count < 3; count++)
    await complete(annotator, await claim(annotator, "annotator"), ternaryCells([1, -1, null, null]));
  await addSignal(
    server,
    slug,
    "planted",
    each((cause) => ({
      labels: [1, 1, 1, 1],
      scores: steps((step) => (step === cause ? 0.1 : 0.9)),
    })),
  );
  await addSignal(
    server,
    slug,
    "content",
    each(() => ({ labels: [1, 1, 1, 1] })),
  );
  await addSignal(
    server,
    slug,
    "broken",
    each(() => ({ failure: "Cut off." })),
  );
  replay = await addSignal(server, slug, "replayed", {}, { kind: "replay" });
  const runs = await db.trajectory.findMany({ where: { projectId: replay.projectId } });
  const rows = runs.flatMap(({ id, externalId }) =>
    steps((step) => {
      const [factual, other] = step === 0 ? [1, 0] : [0, Number(step === causeOf(externalId))];
      const branches = Object.entries(step === 3 ? { factual } : { factual, other });
      return branches.flatMap(([branch, value]) =>
        Array.from({ length: 10 }, (_, number) => ({
          trajectoryId: id,
          step,
          branch,
          number,
          return: value,
        })),
      );
    }).flat(),
  );
  const { id: taskId, trajectoryId } = await db.task.findFirst({ where: { trajectoryId: runs[0].id } });
  await db.fork.create({ data: { signalId: replay.id, taskId, trajectoryId, step: 3, partial: true } });
  await db.$transaction((tx) => storeRollouts(tx, replay.id, rows));
});

test("gold and every signal with step values are audited, by scores where there are any", async () => {
  const audit = await read();
  expect(audit).toMatchObject({
    replay: replay.id,
    runs: 12,
    steps: { resolved: 24, unresolved: 12, unmeasured: 11, unfinished: 1 },
    silent: ["broken"],
  });
  const [gold, marked, content, planted] = audit.rows;
  expect(planted).toMatchObject({
    from: "scores",
    verdict: "supported",
    correlation: { value: expect.closeTo(Math.sqrt(3) / 2), n: 12, clusters: 12 },
    sign: { agreement: { value: 1, n: 24 }, alwaysGood: 0.5 },
  });
  expect(content).toMatchObject({ from: "labels", verdict: "cannot-tell", leftOut: { sameValue: 12 } });
  expect(gold).toMatchObject({
    id: "gold",
    correlation: { n: 3 },
    leftOut: { noValues: 9 },
    sign: { agreement: { n: 6 } },
  });
  expect(marked).toMatchObject({
    id: "gold-marked",
    correlation: { value: null },
    sign: { agreement: { n: 5 } },
  });
  expect(await read(`?replay=${replay.id}`)).toEqual(audit);
  await expect(read(`?replay=${planted.id}`)).rejects.toThrow("answered 404");
});

test("a replay signal is no set of labels, and a task says whether its project uses forks", async () => {
  const plain = await makeProject(server.admin, { runs: [textRun("a", 2)] });
  const firstTask = async ({ slug }) => (await server.admin.get(`/projects/${slug}/tasks`)).tasks[0].id;
  const [forked, other] = [await firstTask(project), await firstTask(plain)];
  const { signals } = await server.admin.get(`/tasks/${forked}/labels`);
  expect(signals.map(({ name }) => name)).toEqual(["planted", "content", "broken"]);
  expect((await server.admin.get(`/tasks/${forked}`)).detail.usesForks).toBe(true);
  expect((await server.admin.get(`/tasks/${other}`)).detail.usesForks).toBe(false);
  expect(await server.admin.get(`/projects/${plain.slug}/credit-audit`)).toMatchObject({
    replay: null,
    rows: [],
  });
});

test("a lead who also labels is warned, counts nothing of their open pass, and gets no other", async () => {
  const { slug, lead, claim } = project;
  await server.admin.put(`/projects/${slug}/members/${lead.id}`, { roles: ["lead", "annotator"] });
  const pass = await claim(lead, "annotator");
  await expect(read("", lead)).rejects.toThrow("answered 409");
  const audit = await read("?acknowledge=true", lead);
  expect(audit).toMatchObject({ runs: 11, withheld: 1, steps: { resolved: 22 } });
  expect(audit.rows.at(-1).correlation.n).toBe(11);
  await complete(lead, pass, ternaryCells([1, 1, 1, 1]));
  expect(await lead.post(`/projects/${slug}/claims`, { role: "annotator" })).toBeFalsy();
});
