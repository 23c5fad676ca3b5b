import { expect, test } from "vitest";
import { image, stored } from "@/tests/support/examples";
import { runOf, runsIn } from "./fixtures/read";

const ask = { id: 0, source: "user", action: "message", args: { content: "Go" } };
const act = (id, more = {}) => ({ id, source: "agent", action: "run", args: { command: `c${id}` }, ...more });
const saw = (cause, extras = {}) => ({
  source: "agent",
  observation: "run",
  cause,
  content: `r${cause}`,
  extras,
});

test("the calls of one response are one step, and bookkeeping is none", async () => {
  const tool_calls = [3, 5].map((n) => ({ id: `t${n}`, function: { arguments: `{"n":${n}}` } }));
  const model_response = { id: "r", model: "m", choices: [{ message: { tool_calls } }] };
  const called = (id) =>
    act(id, { tool_call_metadata: { function_name: "bash", tool_call_id: `t${id}`, model_response } });
  const run = await runOf([
    { source: "agent", action: "system", args: { content: "Rules", tools: [{}] } },
    ask,
    { source: "environment", action: "change_agent_state", args: {} },
    { source: "agent", observation: "null", content: "", extras: {} },
    called(3),
    saw(3),
    called(5),
    saw(5, { metadata: { exit_code: 2 } }),
    { source: "agent", action: "condensation", args: { summary: "So far" } },
    act(8, { source: "user", message: "Running c8" }),
    saw(8),
  ]);
  expect(run).toMatchObject({
    policy: { name: "openhands (m)" },
    context: [{ role: "system", text: "Rules" }],
    steps: [
      {
        actions: [
          { args: { n: 3 }, result: { text: "r3" } },
          { args: { n: 5 }, result: { text: "r5", error: true } },
        ],
      },
    ],
    closing: [{ text: "So far" }, { text: "Running c8" }, { text: "r8" }],
  });
});

test("an evaluation record gives its reward, with a history of pairs or none", async () => {
  const record = {
    instance_id: "i",
    instruction: "Go",
    test_result: {},
    metadata: { llm_config: { model: "m" } },
  };
  const runs = await runsIn({
    "output.json": [
      {
        ...record,
        history: [
          [ask, { observation: "null", extras: {} }],
          [act(1), saw(undefined)],
        ],
        report: { resolved: false },
      },
      { ...record, history: null, error: "No sandbox" },
    ],
  });
  expect(runs).toMatchObject([
    { reward: 0, policy: { name: "openhands (m)" }, steps: [{ actions: [{ result: {} }] }] },
    { goal: { text: "Go" }, steps: [], metadata: { error: "No sandbox" } },
  ]);
});

const text = (words) => [{ type: "text", text: words }];
const sdkAction = (id, thought) => ({
  kind: "ActionEvent",
  source: "agent",
  thought: text(thought),
  tool_name: "browser",
  tool_call_id: id,
  tool_call: { id, arguments: '{"to":"shop"}' },
  llm_response_id: "r",
});
const sdk = [
  { kind: "SystemPromptEvent", source: "agent", system_prompt: { text: "Rules" } },
  { kind: "MessageEvent", source: "user", llm_message: { content: text("Go") } },
  { kind: "ConversationStateUpdateEvent", source: "environment" },
  sdkAction("a", "Twice"),
  sdkAction("b", ""),
  { kind: "AgentErrorEvent", source: "agent", tool_call_id: "b", error: "Busy" },
  {
    kind: "ObservationEvent",
    source: "environment",
    tool_call_id: "a",
    observation: { content: text("Shop"), screenshot_data: image.toString("base64") },
  },
  { kind: "MessageEvent", source: "agent", llm_message: { content: text("Done"), reasoning_content: "Hm" } },
];
const fromSdk = {
  goal: { text: "Go" },
  context: [{ text: "Rules" }],
  warnings: [],
  steps: [
    {
      reasoning: "Twice",
      actions: [
        { args: { to: "shop" }, result: { text: "Shop" } },
        { result: { text: "Busy", error: true } },
      ],
      after: stored,
    },
    { reasoning: "Hm", message: "Done" },
  ],
};

test("the SDK's events are read from a list, or from a file each", async () => {
  expect(await runOf(sdk)).toMatchObject(fromSdk);
  const files = Object.fromEntries(sdk.map((event, n) => [`c/events/event-0000${n}-ab.json`, event]));
  expect(await runsIn({ ...files, "c/base_state.json": { agent: { llm: { model: "m" } } } })).toMatchObject([
    { ...fromSdk, policy: { name: "openhands (m)" } },
  ]);
});

test("a stored session is one run, in the order of its numbers", async () => {
  expect(
    await runsIn({ "events/0.json": ask, "events/10.json": act(10), "events/9.json": act(9) }),
  ).toMatchObject([
    { steps: [{ actions: [{ args: { command: "c9" } }] }, { actions: [{ args: { command: "c10" } }] }] },
  ]);
});
