import { expect, test } from "vitest";
import { image, stored } from "@/tests/support/examples";
import { calls, chat, importOf, keyValues, otlp, runOf, says, span, TRACE } from "./fixtures/spans";

const ask = says("user", "Go");
const reply = (text, at, more = {}) => span(`e${at}`, at, chat([ask], [says("assistant", text)]), more);
const messagesOf = ({ steps }) => steps.map(({ message }) => message);
const event = (name, attributes) => ({ name, attributes });
const findCall = { id: "c", type: "function", function: { name: "find", arguments: '{"q":1}' } };

test.each([
  [
    "OpenInference",
    {
      "llm.input_messages.0.message.role": "user",
      "llm.input_messages.0.message.contents.0.message_content.text": "Go",
      "llm.output_messages.0.message.role": "assistant",
      "llm.output_messages.0.message.content": "Hm",
      "llm.output_messages.0.message.tool_calls.0.tool_call.function.name": "find",
      "llm.output_messages.0.message.tool_calls.0.tool_call.function.arguments": '{"q":1}',
    },
  ],
  [
    "OpenInference, nested as Phoenix stores it",
    {
      llm: {
        input_messages: [{ message: { role: "user", content: "Go" } }],
        output_messages: [{ message: { content: "Hm", tool_calls: [{ tool_call: findCall }] } }],
      },
    },
  ],
  [
    "indexed GenAI, with a huge index",
    {
      "gen_ai.prompt.4000000000.role": "user",
      "gen_ai.prompt.4000000000.content": '[{"type":"text","text":"Go"}]',
      "gen_ai.prompt.4000000000.__proto__": "x",
      "gen_ai.completion.0.content": "Hm",
      "gen_ai.completion.0.tool_calls.0.name": "find",
      "gen_ai.completion.0.tool_calls.0.arguments": '{"q":1}',
    },
  ],
  [
    "current GenAI",
    chat(
      [ask],
      [
        {
          role: "assistant",
          parts: [{ type: "reasoning", content: "Hm" }, ...calls("find", "c", { q: 1 }).parts],
        },
      ],
    ),
  ],
  [
    "an event for each message",
    {},
    [
      event("gen_ai.user.message", { content: "Go" }),
      event("gen_ai.choice", {
        "gen_ai.event.content": JSON.stringify({ message: { content: "Hm", tool_calls: [findCall] } }),
      }),
    ],
  ],
  [
    "events with Bedrock's blocks",
    {},
    [
      event("gen_ai.user.message", { content: '[{"text":"Go"}]' }),
      event("gen_ai.choice", { message: '[{"text":"Hm"},{"toolUse":{"name":"find","input":{"q":1}}}]' }),
    ],
  ],
  [
    "one event for the call",
    {},
    [
      event(
        "gen_ai.client.inference.operation.details",
        chat([ask], [says("assistant", "Hm"), calls("find", "c", { q: 1 })]),
      ),
    ],
  ],
  [
    "the AI SDK",
    {
      "ai.operationId": "ai.generateText.doGenerate",
      "ai.prompt.messages": '[{"role":"user","content":"Go"}]',
      "ai.response.text": "Hm",
      "ai.response.toolCalls": JSON.stringify([{ toolCallId: "c", toolName: "find", input: '{"q":1}' }]),
    },
  ],
])("%s is read", async (_, attributes, events = []) => {
  const run = await runOf(span("a1", 1, attributes, { events }));
  expect(run).toMatchObject({
    goal: { text: "Go" },
    steps: [{ reasoning: "Hm", actions: [{ type: "find", args: { q: 1 } }] }],
    warnings: [],
  });
  expect(JSON.stringify([run.metadata, run.steps[0].metadata])).not.toMatch(/Go|Hm/);
});

test("messages that were exported as logs join their span", async () => {
  const log = (eventName, body) => ({
    traceId: TRACE,
    spanId: "a1",
    eventName,
    body: { kvlistValue: { values: keyValues(body) } },
  });
  const logRecords = [
    log("gen_ai.user.message", { content: "Go" }),
    log("gen_ai.choice", { message: '{"content":"Done"}' }),
  ];
  const run = await runOf({ resourceLogs: [{ scopeLogs: [{ logRecords }] }] }, otlp(span("a1", 1, {})));
  expect(run).toMatchObject({ goal: { text: "Go" }, steps: [{ message: "Done" }], warnings: [] });
});

test("a trace may span lines, a line may hold traces, and a span may come twice", async () => {
  const other = { trace_id: "cd".repeat(16) };
  const base64 = { trace_id: Buffer.from(TRACE, "hex").toString("base64") };
  const { run } = await importOf(
    otlp(reply("second", 2), reply("other", 1, other)),
    {
      batches: [
        {
          instrumentationLibrarySpans: otlp(reply("first", 1, base64), reply("second", 2)).resourceSpans[0]
            .scopeSpans,
        },
      ],
    },
    otlp(span("f1", 1, { "http.method": "GET" }, { trace_id: "ef".repeat(16) })),
    { resourceMetrics: [] },
  );
  expect(run.map(({ trajectory }) => [trajectory.id, messagesOf(trajectory)])).toEqual([
    [TRACE, ["first", "second"]],
    [other.trace_id, ["other"]],
  ]);
  expect(run[0].warnings).toEqual([
    expect.stringMatching(/^1 other trace/),
    expect.stringMatching(/^1 record/),
  ]);
});

test("times written as dates are ordered below the millisecond", async () => {
  const at = (text, id, start_time) => ({ ...reply(text, id), start_time });
  const run = await runOf(
    at("b", 1, "2025-01-01T01:00:00.00002+01:00"),
    at("a", 2, "2025-01-01T00:00:00.000019Z"),
  );
  expect(messagesOf(run)).toEqual(["a", "b"]);
});

test.each([
  [{ "http.method": "GET" }, /no model call among 1 span/],
  [{ "llm.request.type": "embedding", "gen_ai.prompt.0.content": "Go" }, /no model call/],
  [{ "gen_ai.operation.name": "chat" }, /content capture/],
])("a file with only %j says why it has no run", async (attributes, cause) => {
  expect(await importOf(otlp(span("a1", 1, attributes)))).toMatchObject({
    run: [],
    problem: [{ cause: expect.stringMatching(cause) }],
  });
});

const under = (parent_span_id) => ({ parent_span_id });
const bare = { "gen_ai.operation.name": "chat" };

test.each([
  [
    "the innermost of three",
    [reply("outer", 1), span("b", 2, bare, under("e1")), reply("inner", 3, under("b"))],
    ["inner"],
  ],
  ["the outer, where the inner is bare", [reply("outer", 1), span("b", 2, bare, under("e1"))], ["outer"]],
  [
    "each call of a loop",
    [reply("outer", 1), reply("a", 2, under("e1")), reply("b", 3, under("e1"))],
    ["a", "b"],
  ],
  [
    "a call that a tool made, besides its caller",
    [
      reply("outer", 1),
      span("b", 2, { "gen_ai.tool.name": "ask" }, under("e1")),
      reply("inner", 3, under("b")),
    ],
    ["outer", "inner"],
  ],
  ["calls whose parents form a cycle", [reply("a", 1, under("e2")), reply("b", 2, under("e1"))], ["a", "b"]],
])("of nested spans, the steps are %s", async (_, spans, wanted) => {
  const run = await runOf(...spans);
  expect(messagesOf(run)).toEqual(wanted);
  expect(run.warnings).toEqual([]);
});

test("each step names its agent, and the commonest model is the policy", async () => {
  const agent = (id, at, name, more = {}) =>
    span(id, at, { "openinference.span.kind": "AGENT" }, { name, ...more });
  const call = (at, model, parent) =>
    span(
      `e${at}`,
      at,
      chat([ask], [says("assistant", `${at}`)], { "gen_ai.request.model": model }),
      under(parent),
    );
  const run = await runOf(
    agent("a", 0, "lead"),
    call(1, "small", "a"),
    agent("b", 2, "scout", under("a")),
    call(3, "large", "b"),
    call(4, "large", "a"),
  );
  expect(run.steps.map(({ agent }) => agent)).toEqual(["lead", "scout", "lead"]);
  expect(run.policy).toEqual({ name: "large" });
});

test("a failed call, a silent one and a cut one are each shown or reported", async () => {
  const run = await runOf(
    span("a1", 1, chat([ask], []), { status: { code: 2, message: "Overloaded" } }),
    span("a2", 2, bare),
    reply("Done", 3, { droppedAttributesCount: 4 }),
  );
  expect(run.steps[1].context).toEqual([
    { role: "system", name: "The model call failed", text: "Overloaded" },
  ]);
  expect(run.warnings).toEqual([
    expect.stringMatching(/step 2's span/),
    expect.stringMatching(/^1 model call/),
  ]);
});

test("a computer tool's click is drawn on the screenshot that the model was sent", async () => {
  const screen = {
    role: "user",
    parts: [{ type: "blob", modality: "image", content: image.toString("base64") }],
  };
  const click = calls("computer", "c", { action: "left_click", coordinate: [50, 50] });
  const { steps } = await runOf(span("a1", 1, chat([ask, screen], [click])));
  expect(steps).toMatchObject([
    { before: stored, actions: [{ type: "click", points: [{ x: 0.25, y: 0.5 }] }] },
  ]);
});

test("messages that were cut to a length are shown as text, with a warning", async () => {
  const cut = JSON.stringify([says("assistant", "Done")]).slice(0, -6);
  const run = await runOf(span("a1", 1, chat([ask], [], { "gen_ai.output.messages": cut })));
  expect(run).toMatchObject({
    steps: [{ message: cut }],
    warnings: [expect.stringMatching(/step 1 are cut off/)],
  });
});
