import fc from "fast-check";
import { expect, test } from "vitest";
import { answers, calls, chat, runOf, says, span } from "./fixtures/spans";
import { readSpans } from "./otlp";
import { toRuns } from "./trace-run";

const [system, ask] = [says("system", "Be brief"), says("user", "Go")];
const said = (text) => says("assistant", text);
const runOfCalls = (...pairs) =>
  runOf(...pairs.map(([input, output], at) => span(`e${at}`, at, chat(input, [output]))));
const told = ({ steps }) => steps.map(({ context = [] }) => context.map(({ text }) => text));
const results = ({ steps }) =>
  steps.flatMap(({ actions }) => actions.map(({ type, result }) => [type, result?.text]));
const tool = (at, name, more = {}, fields = {}) =>
  span(`f${at}`, at, { "gen_ai.tool.name": name, ...more }, fields);

test("each message is shown once, however much history each prompt repeats", () => {
  // Few distinct words and one call id, so that true repeats are common.
  const exchange = fc.record({
    usesTool: fc.boolean(),
    said: fc.constantFrom("A", "B"),
    heard: fc.constantFrom("yes", "no"),
  });
  fc.assert(
    fc.property(
      fc.array(exchange, { minLength: 1, maxLength: 8 }),
      fc.constantFrom("all", "new"),
      (exchanges, sends) => {
        let history = [system, ask];
        const spans = [...exchanges, { usesTool: false, said: "End", heard: "" }].map(
          ({ usesTool, said: text, heard }, at) => {
            const output = usesTool ? calls("find", "c", { text }) : said(text);
            const made = span(`e${at}`, at, chat(history, [output]));
            const next = usesTool ? answers("c", heard) : says("user", heard);
            history = sends === "all" ? [...history, output, next] : [system, next];
            return made;
          },
        );
        const [{ trajectory }] = toRuns([{ spans: readSpans(spans).spans }]);
        expect(trajectory.context).toMatchObject([{ text: "Be brief" }]);
        expect(told(trajectory)).toEqual([
          [],
          ...exchanges.map(({ usesTool, heard }) => (usesTool ? [] : [heard])),
        ]);
        expect(results(trajectory)).toEqual(
          exchanges.filter(({ usesTool }) => usesTool).map(({ heard }) => ["find", heard]),
        );
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test("a changed system prompt and a pruned result do not bring the history back", async () => {
  const find = calls("find", "c");
  const run = await runOfCalls(
    [[system, ask], find],
    [[system, ask, find, answers("c", "A long page")], said("Read it")],
    [
      [says("system", "Hurry"), ask, find, answers("c", "[pruned]"), said("Read it"), says("user", "And?")],
      said("Done"),
    ],
  );
  expect(told(run)).toEqual([[], [], ["Hurry", "And?"]]);
  expect(results(run)).toEqual([["find", "A long page"]]);
});

test("a reply that is sent back reworded is kept in metadata, and its observation is the result", async () => {
  const run = await runOfCalls(
    [[ask], calls("find", "c")],
    [[ask, said("I called find"), says("user", "Observation: 3")], said("Three")],
  );
  expect(told(run)).toEqual([[], []]);
  expect(results(run)).toEqual([["find", "Observation: 3"]]);
  expect(run.steps[1].metadata.rewordedReplies).toEqual(["I called find"]);
});

test("a result without an id goes to its own agent's call, past another agent's steps", async () => {
  const [delegate, find] = [calls("delegate", undefined), calls("find", undefined)];
  const run = await runOfCalls(
    [[ask], delegate],
    [[says("user", "Look it up")], find],
    [[ask, delegate, answers(undefined, "Found")], said("Done")],
  );
  expect(results(run)).toEqual([
    ["delegate", "Found"],
    ["find", undefined],
  ]);
});

test("earlier turns of a chat are context, and its last request is the goal", async () => {
  const run = await runOfCalls([[says("user", "Hello"), said("Hi"), ask], said("Done")]);
  expect(run.goal.text).toBe("Go");
  expect(run.context.map(({ text }) => text)).toEqual(["Hello", "Hi", "Go"]);
  expect(run.steps).toHaveLength(1);
});

test("the trace's own input is the goal where a prompt only wraps it", async () => {
  const run = await runOf(
    span("a", 0, { "input.value": '{"task":"Count the boats"}' }),
    span("b", 1, chat([says("user", "Plan for: Count the boats")], [said("1. Look")]), {
      parent_span_id: "a",
    }),
  );
  expect(run).toMatchObject({
    goal: { text: "Count the boats" },
    context: [{ text: "Plan for: Count the boats" }],
  });
});

test("tool spans give results by id or by arguments, with errors, and add the runs that no call names", async () => {
  const run = await runOf(
    span(
      "e1",
      1,
      chat([ask], [calls("find", "a", { q: 1 }), calls("find", "b", { q: 2 }), calls("open", "c")]),
    ),
    tool(2, "find", { "input.value": '{"q":2}', "output.value": "two" }),
    tool(3, "find", { "output.value": "two again" }, { parent_span_id: "f2" }),
    tool(4, "renamed", { "gen_ai.tool.call.id": "a", "gen_ai.tool.call.result": "one" }),
    tool(5, "open", {}, { status: { code: "STATUS_CODE_ERROR", message: "Locked" } }),
    tool(6, "log", { "output.value": '{"image_url":"x.png","size":3}' }),
  );
  expect(results(run)).toEqual([
    ["find", "one"],
    ["find", "two"],
    ["open", "Locked"],
    ["log", '{"image_url":"x.png","size":3}'],
  ]);
  expect(run.steps[0].actions[2].result.error).toBe(true);
});
