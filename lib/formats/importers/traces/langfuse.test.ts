import { expect, test } from "vitest";
import { importOf, runOf } from "./fixtures/spans";

const generation = (second, input, output) => ({
  id: `g${second}`,
  traceId: "t",
  type: "GENERATION",
  startTime: `2025-01-01T00:00:0${second}Z`,
  input,
  output,
});
const trace = (...observations) => ({ trace: { id: "t", input: null }, observations });
const [system, ask] = [
  { role: "system", content: "Be brief" },
  { role: "user", content: "Go" },
];
const args = { q: 1 };

const openai = {
  role: "assistant",
  content: "Hm",
  tool_calls: [{ id: "c", function: { name: "find", arguments: '{"q":1}' } }],
};
const anthropic = [
  { type: "text", text: "Hm" },
  { type: "tool_use", id: "c", name: "find", input: args },
];
const items = [
  { type: "reasoning", summary: [{ type: "summary_text", text: "Hm" }] },
  { type: "function_call", id: "fc", call_id: "c", name: "find", arguments: '{"q":1}' },
];
const gemini = {
  role: "model",
  parts: [{ text: "Hm", thought: true }, { functionCall: { name: "find", args } }],
};
const langchain = { type: "ai", content: "Hm", tool_calls: [{ id: "c", name: "find", args }] };
const aiSdk = {
  role: "assistant",
  content: [
    { type: "reasoning", text: "Hm" },
    { type: "tool-call", toolCallId: "c", toolName: "find", input: args },
  ],
};

test.each([
  [
    "OpenAI chat",
    (more) => ({ messages: [system, ask, ...more] }),
    { choices: [{ message: openai }] },
    [openai, { role: "tool", tool_call_id: "c", content: "3" }],
  ],
  [
    "Anthropic",
    (more) => ({ system: "Be brief", messages: [ask, ...more] }),
    anthropic,
    [
      { role: "assistant", content: anthropic },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "c", content: "3" }] },
    ],
  ],
  [
    "OpenAI Responses",
    (more) => ({ model: "m", instructions: "Be brief", input: more.length > 0 ? [ask, ...more] : "Go" }),
    { output: items },
    [...items, { type: "function_call_output", call_id: "c", output: "3" }],
  ],
  [
    "Gemini",
    (more) => ({
      config: { system_instruction: "Be brief" },
      contents: [{ role: "user", parts: [{ text: "Go" }] }, ...more],
    }),
    { candidates: [{ content: gemini }] },
    [gemini, { role: "user", parts: [{ functionResponse: { name: "find", response: 3 } }] }],
  ],
  [
    "LangChain",
    (more) => [
      [
        { type: "system", content: "Be brief" },
        { lc: 1, id: ["HumanMessage"], kwargs: { content: "Go" } },
        ...more,
      ],
    ],
    { generations: [[{ message: langchain }]] },
    [langchain, { type: "tool", tool_call_id: "c", content: "3" }],
  ],
  [
    "the AI SDK",
    (more) => [system, ask, ...more],
    aiSdk,
    [
      aiSdk,
      {
        role: "tool",
        content: [{ type: "tool-result", toolCallId: "c", output: { type: "text", value: "3" } }],
      },
    ],
  ],
])("the messages of %s are read, however often they were encoded", async (_, prompt, reply, more) => {
  for (const encode of [(value) => value, JSON.stringify, (value) => JSON.stringify(JSON.stringify(value))]) {
    const run = await runOf(
      trace(generation(2, encode(prompt(more)), "Three"), generation(1, encode(prompt([])), encode(reply))),
    );
    expect(run).toMatchObject({
      goal: { text: "Go" },
      context: [{ role: "system", text: "Be brief" }],
      steps: [
        { reasoning: "Hm", actions: [{ type: "find", args, result: { text: "3" } }] },
        { message: "Three" },
      ],
      warnings: [],
    });
    expect(run.steps[1].context).toBeUndefined();
  }
});

test.each(["1.0", '{"role":"pilot","output":[1]}', '[{"text":"a","score":1}]', '{"type":"phone_call"}'])(
  "the answer %s is shown as it is",
  async (answer) => {
    expect((await runOf(trace(generation(1, "Go", answer)))).steps).toMatchObject([{ message: answer }]);
  },
);

const one = generation(1, "Go", "Done");
const { startTime, traceId, ...unnamed } = one;

test.each([
  ["the API's trace", [{ id: "t", observations: [one] }]],
  ["a page of traces", [{ data: [{ id: "t", observations: [one] }], meta: {} }]],
  ["a list of downloads", [[trace(one)]]],
  [
    "the Python client's trace",
    [{ id: "t", observations: [{ ...unnamed, start_time: startTime, trace_id: traceId }] }],
  ],
  ["rows of observations", [{ ...one, id: "s", type: "SPAN" }, one]],
])("%s is read", async (_, records) => {
  expect(await runOf(...records)).toMatchObject({
    id: "t",
    goal: { text: "Go" },
    steps: [{ message: "Done" }],
  });
});

test("a trace that lists only ids says what to fetch", async () => {
  const { problem } = await importOf({ id: "t", htmlPath: "/t", observations: ["g1"] });
  expect(problem).toMatchObject([{ cause: expect.stringContaining("only the ids") }]);
});

test("scores and an evaluator's verdict stay in metadata; tools and log-probabilities are kept", async () => {
  const definition = { type: "function", function: { name: "find" } };
  const reply = {
    choices: [
      { message: { role: "assistant", content: "Done" }, logprobs: { content: [{ logprob: -0.5 }] } },
    ],
  };
  const { metadata, steps, ...shown } = await runOf({
    trace: { id: "t", scores: [{ comment: "VERDICT" }] },
    observations: [
      generation(1, [ask, { role: "tool", content: definition }], reply),
      { ...generation(2, null, "VERDICT"), type: "EVALUATOR" },
      { ...generation(3, "Grade it", "VERDICT"), parentObservationId: "g2" },
    ],
  });
  expect(shown.tools).toEqual([definition]);
  expect(steps).toMatchObject([{ logprobs: [-0.5] }]);
  expect(JSON.stringify([shown, steps])).not.toContain("VERDICT");
  expect(JSON.stringify(metadata).match(/VERDICT/g)).toHaveLength(3);
});

test("JSON that nests too deep inside a string stays text", async () => {
  const deep = "[".repeat(20_000) + "]".repeat(20_000);
  expect((await runOf(trace(generation(1, "Go", deep)))).steps[0].message).toBe(deep);
});
