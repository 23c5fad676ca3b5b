import { expect, test } from "vitest";
import { image } from "@/tests/support/examples";
import { agent, items, user } from "./fixtures/parts";
import { runOf, runsIn, runsOf } from "./fixtures/read";

const request = { model: "alias", messages: [user("Go")] };
const choice = (content) => ({
  message: agent(content),
  logprobs: { content: [{ token: "x", logprob: -2 }] },
});
const response = { model: "gpt", choices: [choice("Done")] };

test.each([
  ["side by side", { request, response }],
  ["with HTTP bodies", { request: { body: request }, response: { status_code: 200, body: response } }],
  ["with the response added", { ...request, response }],
  ["merged", { ...request, ...response }],
])("a completion and its request, %s", async (_, record) => {
  const run = await runOf(record);
  expect(run).toMatchObject({
    format: "openai-chat",
    goal: { text: "Go" },
    policy: { name: "gpt" },
    steps: [{ message: "Done", logprobs: [-2] }],
  });
  expect(JSON.stringify(run.metadata ?? {})).not.toMatch(/Go|Done/);
});

test("each of several choices ends a run, and a question's choices end none", async () => {
  const runs = await runsOf({ id: "a", ...request, choices: [choice("Yes"), choice("No")] });
  expect(runs.map(({ steps }) => steps[0].message)).toEqual(["Yes", "No"]);
  expect(runs[0].id).not.toBe(runs[1].id);
  expect(await runOf({ ...request, choices: ["Yes"] })).toMatchObject({
    steps: [],
    metadata: { choices: ["Yes"] },
  });
});

test("WebVoyager takes no screenshot after a failed action", async () => {
  const messages = [
    user('Find it\nObservation: look\n[1]: "Home";\t[2]: <button> "Search";'),
    agent("Thought: Try it\nAction: Click [2]"),
    user("That action failed."),
    agent("Thought: Enough\nAction: ANSWER; [Nothing]"),
  ];
  const [{ steps, warnings }] = await runsIn({
    "interact_messages.json": JSON.stringify(messages),
    "screenshot1.png": image,
  });
  expect(warnings).toEqual([]);
  expect(steps).toMatchObject([
    { actions: [{ type: "click", target: { id: "2", role: "button", name: "Search" } }] },
    { before: steps[0].before, actions: [{ type: "finish", args: { text: "Nothing" } }] },
  ]);
});

const output = [items.call("a", "look"), items.output("a", "Here"), items.said("Done")];
test.each([
  ["a list of typed items", [items.asked("Go"), ...output]],
  ["a list that opens with a plain message", [user("Go"), ...output]],
  ["items under messages", { messages: [user("Go"), ...output] }],
  ["a request and its response", { request: { input: "Go" }, response: { object: "response", output } }],
  ["a response with its input", { object: "response", input: "Go", output }],
])("Responses: %s", async (_, record) => {
  const run = await runOf(record);
  expect(run).toMatchObject({
    goal: { text: "Go" },
    steps: [{ actions: [{ type: "look", result: { text: "Here" } }] }, { message: "Done" }],
  });
  expect(JSON.stringify(run.metadata ?? {})).not.toMatch(/Go|Done/);
});

const [from, to] = [
  { x: 0.25, y: 0.5 },
  { x: 0.5, y: 0.1 },
];
test.each([
  [
    { type: "click", button: "right", x: 50, y: 50 },
    { type: "right_click", points: [from] },
  ],
  [
    { type: "double_click", x: 50, y: 50 },
    { type: "double_click", points: [from] },
  ],
  [
    {
      type: "drag",
      path: [
        { x: 50, y: 50 },
        { x: 100, y: 10 },
      ],
    },
    { type: "drag", points: [from, to] },
  ],
  [
    { type: "scroll", x: 50, y: 50, scroll_x: 0, scroll_y: -90 },
    { points: [from], args: { direction: "up" } },
  ],
  [
    { type: "keypress", keys: ["CTRL", "L"] },
    { type: "key", args: { keys: ["CTRL", "L"] } },
  ],
])("computer_call %j", async (action, expected) => {
  const { format, steps } = await runOf([
    items.asked("Go"),
    items.act("a", { type: "screenshot" }),
    items.screen("a"),
    items.act("b", action),
  ]);
  expect(format).toBe("openai-responses");
  expect(steps[1]).toMatchObject({ before: steps[0].after, actions: [expected] });
});

test("a batch of actions is one step with one screenshot", async () => {
  const actions = [
    { type: "click", x: 50, y: 50 },
    { type: "type", text: "Hi" },
  ];
  const { steps, closing } = await runOf([
    items.asked("Go"),
    { type: "computer_call", call_id: "a", actions },
    items.screen("a"),
  ]);
  expect(steps).toMatchObject([
    { after: expect.any(String), actions: [{ points: [from] }, { type: "type" }] },
  ]);
  expect(closing).toBeUndefined();
});

test.each([
  [
    { type: "code_interpreter_call", code: "1+1", outputs: [{ type: "logs", logs: "2" }] },
    { raw: "1+1", result: { text: "2" } },
  ],
  [
    { type: "mcp_call", name: "ask", arguments: "{}", error: "Down" },
    { type: "ask", result: { text: "Down", error: true } },
  ],
  [
    { type: "web_search_call", action: { query: "tides" } },
    { type: "web_search", args: { query: "tides" } },
  ],
])("a hosted tool is followed by the answer: %j", async (item, action) => {
  const { steps } = await runOf({ object: "response", output: [item, items.said("Done")] });
  expect(steps).toMatchObject([{ actions: [action], message: "Done" }]);
});

test("rollouts of one task are kept apart, with their log-probabilities", async () => {
  const rollout = (text) => ({
    id: 4,
    responses_create_params: { input: "Go" },
    response: { output: [{ ...items.said(text), generation_log_probs: [-1, -3] }] },
  });
  const [first, second] = await runsOf(rollout("Yes"), rollout("No"));
  expect(first.id).not.toBe(second.id);
  expect(first).toMatchObject({ metadata: { id: 4 }, steps: [{ logprobs: [-1, -3] }] });
});
