import { expect, test } from "vitest";
import { takeGoal, toConversation } from "./conversation";
import { readMessages } from "./openai-message";

const text = (text, more = {}) => ({ type: "text", text, ...more });
const use = (id, type = "tool_use") => ({ type, id, name: "look", input: { at: id } });
const result = (id, content, more = {}) => ({ type: "tool_result", tool_use_id: id, content, ...more });
const agent = (...content) => ({ role: "assistant", content });
const user = (...content) => ({ role: "user", content });
const read = (...messages) => toConversation(readMessages(messages));

test("results in a user message go to their calls, and each message keeps its position", () => {
  const picture = { type: "image", source: { type: "base64", media_type: "image/gif", data: "AAAA" } };
  const { steps, places } = read(
    agent(
      { type: "thinking", thinking: "Two places" },
      { type: "redacted_thinking", data: "x" },
      use("a"),
      use("b"),
    ),
    user(result("b", "gone", { is_error: true }), result("a", [text("here"), picture])),
    agent(use("c")),
    user(result("c", "there"), text("Hurry up")),
    agent(text("Found it")),
  );
  expect(steps).toMatchObject([
    {
      reasoning: "Two places\n\n[Redacted thinking]",
      actions: [
        { type: "look", args: { at: "a" }, result: { text: "here", images: ["data:image/gif;base64,AAAA"] } },
        { result: { text: "gone", error: true } },
      ],
    },
    { context: undefined, actions: [{ result: { text: "there" } }] },
    { context: [{ role: "user", text: "Hurry up" }], message: "Found it" },
  ]);
  expect(places).toEqual(["steps.0", "steps.0.actions.0.result", "steps.1", "steps.2.context.0", "steps.2"]);
});

test("a call that is both a block and under tool_calls counts once", () => {
  const { steps } = read({ ...agent(use("a"), use("b")), tool_calls: [{ id: "b", name: "look", args: {} }] });
  expect(steps[0].actions.map(({ args }) => args)).toEqual([{ at: "a" }, {}]);
});

test("a server tool is answered within its step, and what follows is the message", () => {
  const hit = {
    type: "web_search_result",
    title: "Tides",
    url: "https://example.com",
    encrypted_content: "x",
  };
  const { steps } = read(
    agent(
      text("Searching"),
      use("s", "server_tool_use"),
      result("s", [hit], { type: "web_search_tool_result" }),
      text("High tide is "),
      text("at noon", { citations: [{ url: hit.url }] }),
      text("."),
    ),
  );
  expect(steps).toMatchObject([
    {
      reasoning: "Searching",
      actions: [{ result: { text: "Tides\nhttps://example.com" } }],
      message: "High tide is at noon.",
      metadata: { citations: [{ url: hit.url }] },
    },
  ]);
});

test("a server tool that was paused is answered by the next message", () => {
  const failure = result("s", { type: "web_search_tool_result_error" }, { type: "web_search_tool_result" });
  const { steps } = read(agent(use("s", "server_tool_use")), agent(failure, text("No luck")));
  expect(steps).toMatchObject([{ actions: [{ result: { error: true } }] }, { message: "No luck" }]);
});

test("a result whose call was cut from the history stays as context", () => {
  const { goal, rest } = takeGoal(
    readMessages([user(result("old", "stale"), text("Go")), agent(text("Ok"))]),
  );
  expect(goal).toBe("Go");
  expect(toConversation(rest).context).toMatchObject([{ role: "tool", text: "stale" }]);
});
