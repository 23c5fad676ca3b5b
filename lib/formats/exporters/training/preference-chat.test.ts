import { expect, test } from "vitest";
import { contrast, functionSchema, imagesFor, promptFor } from "./preference-chat";

const text = (text) => ({ type: "text", text });
const look = (query, more = {}) => ({ type: "search", args: { query }, ...more });
const call = (args) => ({ type: "function", function: { name: "search", arguments: args } });
const run = {
  goal: { text: "Find it", reference: "THE ANSWER" },
  context: [{ role: "system", text: "Be brief." }],
  steps: [
    {
      reasoning: "A THOUGHT",
      actions: [look("a", { result: { text: "Nothing", error: true } })],
      before: "0",
      after: "1",
    },
    { message: "Which one?", actions: [], after: "2" },
    {
      context: [{ role: "user", text: "This", images: ["photo"] }],
      actions: [look("NOW", { result: { text: "LATER" } })],
      after: "3",
    },
    { context: [{ role: "user", text: "Find it" }], actions: [] },
  ],
};

test("a prompt holds the goal and what came before the step, then its images, and nothing else", () => {
  expect(imagesFor(run, 2)).toEqual(["photo", "2"]);
  expect(promptFor(run, 2, 2)).toEqual([
    { role: "system", content: [text("Be brief.")] },
    { role: "user", content: [text("Find it")] },
    { role: "assistant", content: [], tool_calls: [call({ query: "a" })] },
    { role: "tool", name: "search", content: [text("Error: Nothing")] },
    { role: "assistant", content: [text("Which one?")] },
    { role: "user", content: [text("This\n\n[image]"), { type: "image" }, { type: "image" }] },
  ]);
});

test("a prompt never ends with the assistant", () => {
  const steps = [
    { message: "One", actions: [] },
    { message: "Two", actions: [] },
  ];
  expect(promptFor({ goal: run.goal, steps }, 1, 0).map(({ role }) => role)).toEqual([
    "user",
    "assistant",
    "user",
  ]);
});

test("neither side has words that would tell which was recorded", () => {
  const recorded = {
    reasoning: "A THOUGHT",
    message: "I will look.",
    actions: [look("a", { result: { text: "ok" } })],
  };
  const side = (query) => [{ role: "assistant", content: [], tool_calls: [call({ query })] }];
  expect(contrast({ actions: [look("b")] }, recorded)).toEqual({ chosen: side("b"), rejected: side("a") });
  expect(contrast({ actions: [], message: "Sorry." }, { actions: [], message: "Done." })).toEqual({
    chosen: [{ role: "assistant", content: [text("Sorry.")] }],
    rejected: [{ role: "assistant", content: [text("Done.")] }],
  });
});

test("calls that differ only in their element both name it", () => {
  const on = (id) => ({ actions: [look("a", { target: { id } })] });
  const { chosen, rejected } = contrast(on("1"), on("2"));
  expect([chosen, rejected].map(([{ tool_calls }]) => tool_calls)).toEqual(
    ["1", "2"].map((id) => [call({ query: "a", target: { id } })]),
  );
});

test("each vendor's tools become function schemas", () => {
  const parameters = { type: "object" };
  const schema = { type: "function", function: { name: "search", parameters } };
  const given = [
    schema,
    { type: "function", name: "search", parameters },
    { name: "search", input_schema: parameters },
  ];
  expect(given.map(functionSchema)).toEqual([schema, schema, schema]);
});
