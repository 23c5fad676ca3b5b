import { expect, test } from "vitest";
import { MOST_UPLOADED, ROLLOUT_BYTES } from "@/lib/domain/credit/terms";
import { lines } from "../support/files";
import { complete, makeProject } from "../support/project";
import { screenshot, ternaryCells, textRun } from "../support/runs";
import { withServer } from "./harness";

const server = withServer();

const from = (trajectoryId, step, branches: Record<string, number[]>, more = {}) =>
  Object.entries(branches).flatMap(([branch, returns]) =>
    returns.map((value) => ({ trajectoryId, step, branch, return: value, ...more })),
  );

/** A project with the runs a and b, of four steps each. */
async function start(team = []) {
  const { admin } = server;
  const runs = [textRun("a", 4), textRun("b", 4)];
  const project = await makeProject(admin, { runs, workflow: "single", team });
  const base = `/projects/${project.slug}`;
  const send = (content, name = "rolled") => admin.attempt("POST", `${base}/rollouts?name=${name}`, content);
  async function targets(signalId, query = "", as = admin) {
    const answer = await as.attempt("GET", `${base}/targets?signalId=${signalId}${query}`);
    const rows = answer.status === 200 ? answer.text.split("\n").filter(Boolean) : [];
    return { ...answer, rows: rows.map((line) => JSON.parse(line)) };
  }
  const upload = (...rollouts) => admin.post(`${base}/rollouts?name=rolled`, lines(...rollouts));
  return { ...project, base, send, upload, targets };
}

test("an upload replaces the steps that it names, and keeps the others", async () => {
  const { upload, targets } = await start();
  const first = await upload(
    ...from("a", 0, { factual: [1, 1, 1], left: [0, 0, 0] }),
    ...from("a", 1, { factual: [0, 0, 0], left: [1, 1, 1], right: [1] }),
  );
  expect(first).toMatchObject({ rollouts: 13, steps: 2, runs: 1, replaced: 0 });
  const again = [...from("a", 1, { factual: [1, 0], up: [1] }), ...from("b", 3, { factual: [1] })];
  expect(await upload(...again)).toMatchObject({ signal: first.signal, steps: 2, runs: 2, replaced: 1 });
  await upload(...again);
  expect((await targets(first.signal.id)).rows).toMatchObject([
    { trajectoryId: "a", step: 0, effect: 1, status: "helped", factualRollouts: 3 },
    { trajectoryId: "a", step: 1, effect: -0.5, factualRollouts: 2, alternatives: 1, alternativeRollouts: 1 },
    { trajectoryId: "b", step: 3, promise: 1, effect: null, status: "unmeasured" },
  ]);
});

test("a branch keeps its steps without their images, and long names stay apart", async () => {
  const { base, upload } = await start();
  const steps = [{ message: "I give up.", before: await screenshot() }];
  const patch = Array.from({ length: 3000 }, (_, at) => at ** 3).join();
  const report = await upload(
    ...from("a", 1, { factual: [0] }, { steps }),
    ...from("a", 1, { [`${patch} x`]: [1, 1, 1], [`${patch} y`]: [0] }, { steps: 5 }),
  );
  expect(report.imagesLeftOut).toBe(1);
  const [{ taskId, ...row }] = (await server.admin.get(`${base}/forks`)).steps;
  expect(row).toMatchObject({ alternatives: 2, effect: -0.5 });
  const { text } = await server.admin.attempt("GET", `/tasks/${taskId}/forks/1`);
  expect([text.includes("I give up."), text.includes("base64")]).toEqual([true, false]);
});

test("one fault refuses the whole file, and is named", async () => {
  const { base, send } = await start();
  const [good] = from("a", 3, { factual: [1] });
  const table = `trajectoryId,step,branch,return\n${"a,0,factual,1\n".repeat(MOST_UPLOADED + 1)}`;
  for (const [content, status, cause] of [
    [lines(good, { ...good, trajectoryId: "z" }), 422, 'No such run in this project: "z" (line 2).'],
    [lines(good, { ...good, step: 4 }), 422, 'counting from 0: step 4 of "a", which has 4 (line 2).'],
    [lines(good, { ...good, step: 2 ** 40 }), 422, "No such step"],
    [lines(good, { ...good, return: "high" }), 422, 'Nothing was stored. Line 2: return is "high"'],
    [lines(good, { ...good, steps: ["click"] }), 422, "Nothing was stored. Line 2: steps.0"],
    ["\n", 422, "The file holds no rollouts."],
    [table, 413, "50,000 rollouts"],
    [Buffer.alloc(ROLLOUT_BYTES + 1, " "), 413, "a file of rollouts"],
  ]) {
    const answer = await send(content);
    expect([answer.status, answer.body.detail]).toEqual([status, expect.stringContaining(cause)]);
  }
  expect((await server.admin.get(`${base}/predictions`)).signals).toEqual([]);
});

test("training targets are those worked out by hand, each with the steps before it", async () => {
  const { upload, targets } = await start();
  const promises = [[1, 0], [1, 1, 1, 0], [1, 0, 0, 0], [1]];
  const { signal } = await upload(...promises.flatMap((factual, step) => from("a", step, { factual })));
  const { rows, headers } = await targets(signal.id, "&lambda=0.5");
  expect(rows.map((row) => [row.promise, row.progress, row.advantage, row.target, row.horizon])).toEqual([
    [0.5, null, null, 0.59375, 4],
    // 0.25 + 0.5 × −0.5 + 0.25 × 0.75
    [0.75, 0.25, 0.1875, 0.6875, 3],
    [0.25, -0.5, -0.125, 0.625, 2],
    [1, 0.75, 0.75, 1, 1],
  ]);
  expect(rows[2]).toMatchObject({
    prompt: "Find the opening hours for a",
    history: [rows[0].completion, rows[1].completion],
    completion: expect.stringContaining("Page 3 may list the hours."),
  });
  expect(headers.get("goldstep-tasks")).toBe("1");
  expect((await targets(signal.id)).rows[2]).toMatchObject({
    lambda: 0.95,
    advantage: expect.closeTo(0.2125),
  });
  expect((await targets(signal.id, "&lambda=1.5")).status).toBe(422);
});

test("a lead who also labels is warned, gets no targets for their open pass, and gets no other pass", async () => {
  const { base, upload, targets, add, claim } = await start();
  const { signal } = await upload(...from("a", 0, { factual: [1] }), ...from("b", 0, { factual: [0] }));
  const lead = await add(["lead", "annotator"]);
  const pass = await claim(lead, "annotator");
  expect(await lead.get(`${base}/targets/summary?signalId=${signal.id}`)).toEqual({
    tasks: 1,
    withheld: 1,
    forfeitsPasses: true,
  });
  expect((await targets(signal.id, "", lead)).status).toBe(409);
  const { rows, headers } = await targets(signal.id, "&acknowledge=true", lead);
  expect([pass.trajectoryId, ...rows.map(({ trajectoryId }) => trajectoryId)]).toEqual(["a", "b"]);
  expect(headers.get("goldstep-withheld")).toBe("1");
  await complete(lead, pass, ternaryCells([1, 1, 1, 1]));
  expect(await claim(lead, "annotator")).toBeFalsy();
});

test("a replay signal is refused or left out wherever labels are predicted, and the reverse", async () => {
  const { admin } = server;
  const { base, send, upload, targets, annotator, claim } = await start(["annotator"]);
  const { id } = (await upload(...from("a", 0, { factual: [1], left: [0] }))).signal;
  const predicted = lines({ trajectoryId: "a", labels: [1, 1, 1, 1] });
  const judge = (await admin.post(`${base}/predictions?name=judge`, predicted)).signal;
  await complete(annotator, await claim(annotator, "annotator"), ternaryCells([1, 1, 1, 1]));

  for (const [method, path, body] of [
    ["PUT", "suggestions", { signalId: id }],
    ["PUT", "order", { by: "uncertainty", signals: [id] }],
    ["GET", `estimates?signal=${id}`],
    ["GET", `samples?signal=${id}`],
    ["GET", `samples/rewards?signal=${id}`],
    ["POST", "predictions?name=rolled", predicted],
  ]) {
    const { detail } = (await admin.attempt(method, `${base}/${path}`, body)).body;
    expect(detail, path).toContain("“rolled” holds rollouts");
  }
  for (const [method, path] of [
    ["GET", `${base}/leaderboard/detail?signal=${id}`],
    ["GET", `${base}/leaderboard/detail?signal=${judge.id}&against=${id}`],
    ["GET", `${base}/leaderboard/steps?signal=${id}&gold=1&said=missing`],
    ["POST", `/signals/${id}/adopt`],
  ])
    expect((await admin.attempt(method, path, method === "POST" ? {} : undefined)).status, path).toBe(404);
  expect(await admin.get(`${base}/leaderboard`)).toMatchObject({ signals: [{ id: judge.id }], older: 0 });
  expect((await admin.get(`${base}/signals`)).signals).toEqual([]);

  expect((await targets(judge.id)).status).toBe(404);
  expect((await send(lines(...from("a", 0, { factual: [1] })), "judge")).status).toBe(409);
});
