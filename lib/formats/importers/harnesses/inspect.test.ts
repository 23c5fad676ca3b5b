import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/domain/limits";
import { folderWith, lines, readAll, zipOf } from "@/tests/support/files";
import { runOf, runsIn } from "./fixtures/read";

const ask = { role: "user", content: "Go" };
const sample = (more = {}) => ({
  id: 1,
  epoch: 1,
  input: "Go",
  target: "",
  messages: [ask, { role: "assistant", content: "Gone" }],
  ...more,
});
const header = { eval: { task: "t", model: "lab/m" }, plan: {} };
const log = (...samples) => ({ ...header, samples });

const parts = {
  "header.json": lines(header),
  "_journal/start.json": lines(header),
  "_journal/summaries/1.json": lines([sample()]),
  "summaries.json": lines([sample()]),
  "reductions.json": "[]",
  "samples/1_epoch_1.json": lines(sample()),
  "samples/1_epoch_2.json": lines(sample({ epoch: 2 })),
};

test("an .eval gives its samples and nothing else, however it arrives", async () => {
  const packed = await zipOf(parts);
  const root = folderWith({
    "logs/a.EVAL": packed,
    upload: packed,
    "logs.zip": await zipOf({ "x/a.eval": packed }),
  });
  const { "header.json": _, ...unfinished } = parts;
  for (const [path, options] of [
    [join(root, "logs/a.EVAL")],
    [join(root, "logs")],
    [join(root, "logs.zip")],
    [join(root, "upload"), { name: "a.eval" }],
    [folderWith(parts)],
    [folderWith({ "a.eval": await zipOf(unfinished) })],
  ]) {
    const found = await readAll(path, options);
    const run = { format: "inspect", trajectory: { policy: { name: "lab/m" } } };
    expect(found).toMatchObject({ run: [run, run], problem: [], skipped: [] });
    const [first, second] = found.run.map(({ trajectory }) => trajectory);
    expect(first.id).not.toBe(second.id);
    expect(first.goal).toEqual(second.goal);
  }
});

test("a log without samples is one problem, and a bad sample costs only itself", async () => {
  const empty = await zipOf({
    "header.json": lines(header),
    "_journal/start.json": lines(header),
    "summaries.json": "[]",
  });
  expect(
    await readAll(
      folderWith({ "a.eval": empty, "b.json": lines(log(sample({ messages: [{}] }), sample())) }),
    ),
  ).toMatchObject({
    run: [{ file: "b.json" }],
    problem: [
      { cause: expect.stringContaining("no samples") },
      { cause: "Sample 1: Message 1 has no role." },
    ],
    skipped: [],
  });
});

test.each([
  ["C", 1],
  ["I", 0],
  ["N", 0],
  [true, 1],
  ["0.25", 0.25],
  [7, 7],
  [{ a: 1 }, undefined],
  ["", undefined],
])("the score %j is the reward %s, and is otherwise only in metadata", async (value, reward) => {
  const { metadata, ...seen } = await runOf(log(sample({ scores: { s: { value, explanation: "MARK" } } })));
  expect(seen.reward).toBe(reward);
  expect(metadata.scores.s.value).toEqual(value);
  expect(JSON.stringify(seen)).not.toContain("MARK");
});

test("samples with one wording and different targets keep their own goals", async () => {
  const runs = await runsIn({
    "a.json": log(sample({ target: "A", choices: ["x", "y"] }), sample({ id: 2, target: "B" })),
  });
  expect(runs[0].goal).toMatchObject({ text: "Go\n\nA) x\nB) y", reference: "A" });
  expect(runs[0].goal.id).not.toBe(runs[1].goal.id);
});

test("worked examples are context, and hosted tools are actions", async () => {
  const input = [
    { role: "user", content: "Try" },
    { role: "assistant", content: "Tried", source: "input" },
    ask,
  ];
  const content = [
    { type: "reasoning", reasoning: "gibberish", redacted: true, summary: "Search" },
    { type: "tool_use", name: "web_search", arguments: '{"q":"a"}', result: "Found" },
    { type: "text", text: "It is a." },
  ];
  expect(
    await runOf(log(sample({ input, messages: [...input, { role: "assistant", content }] }))),
  ).toMatchObject({
    goal: { text: "Go" },
    context: [{ text: "Try" }, { text: "Tried" }, { text: "Go" }],
    steps: [
      {
        reasoning: "Search",
        message: "It is a.",
        actions: [{ args: { q: "a" }, result: { text: "Found" } }],
      },
    ],
  });
});

test("events give tools and log-probabilities, and calls that are no step are counted, a grader's aside", async () => {
  const message = { id: "m", role: "assistant", content: "Gone" };
  const call = {
    event: "model",
    tools: [{ name: "t" }],
    output: { choices: [{ message, logprobs: { content: [{ logprob: -1 }] } }] },
  };
  const events = [call, { event: "model" }, { event: "span_begin", type: "scorers" }, { event: "model" }];
  expect(await runOf(log(sample({ messages: [ask, message], events })))).toMatchObject({
    tools: [{ name: "t" }],
    steps: [{ logprobs: [-1] }],
    warnings: [expect.stringMatching(/^1 model call/)],
  });
});

test("an attachment that is named again and again counts against the limit", async () => {
  const messages = Array(20).fill({ role: "assistant", content: "attachment://a" });
  const root = folderWith({
    "a.json": lines(log(sample({ messages, attachments: { a: "x".repeat(1000) } }))),
  });
  const { problem } = await readAll(root, { limits: { ...DEFAULT_LIMITS, trajectoryBytes: 5000 } });
  expect(problem).toMatchObject([{ cause: expect.stringContaining("GOLDSTEP_MAX_TRAJECTORY_BYTES") }]);
});
