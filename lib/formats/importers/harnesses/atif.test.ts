import { expect, test } from "vitest";
import { folderWith, lines, readAll } from "@/tests/support/files";
import { runOf, runsIn } from "./fixtures/read";

const atif = (steps, more = {}) => ({
  schema_version: "ATIF-v1.7",
  agent: { name: "a" },
  steps: [{ source: "user", message: "Go" }, ...steps],
  ...more,
});
const says = (message, more = {}) => ({ source: "agent", message, ...more });

test.each(["ATIF-v1.0", "ATIF-v1.12", "1.5", 1.5])("reads version %s", async (schema_version) => {
  expect(await runOf(atif([says("Hi")], { schema_version }))).toMatchObject({
    importer: "atif",
    steps: [{}],
  });
});

test("refuses version 2 by name", async () => {
  const root = folderWith({ "a.json": lines(atif([], { schema_version: "ATIF-v2.0" })) });
  expect((await readAll(root)).problem).toMatchObject([{ cause: expect.stringContaining("ATIF-v2.0") }]);
});

test.each([
  ["reward.txt", "0\n", 0, 0],
  ["reward.json", '{"reward":0.25,"style":1}', 0.25, 0],
  ["reward.json", '{"accuracy":1}', 1, 0],
  ["reward.json", '{"speed":1,"style":0}', undefined, 0],
  ["reward.txt", "", undefined, 1],
])("%s holding %j gives the reward %s, and none to a helper", async (name, text, reward, warnings) => {
  const [run, helper] = await runsIn({
    "t/agent/trajectory.json": atif([]),
    "t/agent/trajectory.summarization-1-summary.json": atif([]),
    [`t/verifier/${name}`]: text,
  });
  expect([run.reward, run.warnings.length, helper.reward]).toEqual([reward, warnings, undefined]);
});

test.each([
  [
    'Sure.\n```json\n{"analysis":"A","plan":"P","commands":[{"keystrokes":"ls"}],"task_complete":true}\n```',
    "Sure.\n\nAnalysis: A\n\nPlan: P",
  ],
  ['{"state_analysis":"A","commands":[{"keystrokes":"ls"}],"is_task_complete":true}', "State analysis: A"],
  [
    '<response><analysis>A</analysis><commands><keystrokes duration="1">ls</keystrokes></commands><task_complete>true</task_complete></response>',
    "Analysis: A",
  ],
])("finds Terminus's commands in %s", async (message, reasoning) => {
  const { steps } = await runOf(atif([says(message, { observation: { results: [{ content: "screen" }] } })]));
  expect(steps).toMatchObject([
    {
      reasoning,
      actions: [{ args: { keystrokes: "ls" } }, { type: "mark_task_complete", result: { text: "screen" } }],
    },
  ]);
  expect(steps[0].actions[0].result).toBeUndefined();
});

test("other JSON stays a message, and a result with no call is context", async () => {
  const message = '{"commands":["ls"],"analysis":"A"}';
  expect(
    await runOf(atif([says(message, { observation: { results: [{ content: "Try again" }] } })])),
  ).toMatchObject({
    steps: [{ message, actions: [] }],
    closing: [{ text: "Try again" }],
  });
});

test("results without ids go to the calls that are left, in order", async () => {
  const tool_calls = ["a", "b", "c"].map((id) => ({ tool_call_id: id, function_name: id }));
  const results = [{ content: "1" }, { content: "3" }, { source_call_id: "b", content: "2" }];
  const { steps } = await runOf(atif([says("", { tool_calls, observation: { results } })]));
  expect(steps[0].actions.map(({ result }) => result.text)).toEqual(["1", "2", "3"]);
});

test("Terminus's goal leaves out the reply format and the screen, which stay as context", async () => {
  const message =
    "You use a shell.\n\nReply in JSON.\n\nTask Description:\nSort it\n\nCurrent terminal state:\nbox-7$";
  expect(await runOf({ ...atif([]), steps: [{ source: "user", message }] })).toMatchObject({
    goal: { text: "You use a shell.\n\nTask Description:\nSort it" },
    context: [{ text: message }],
  });
});

test("a continuation is named, its copied steps are marked, and embedded subagents are runs", async () => {
  const observation = { results: [{ subagent_trajectory_ref: [{ trajectory_id: "helper" }] }] };
  const [first, helper, second] = await runsIn({
    "a.json": atif([says("", { tool_calls: [{ function_name: "delegate" }], observation })], {
      trajectory_id: "main",
      continued_trajectory_ref: "b.json",
      subagent_trajectories: [atif([says("Helped")], { trajectory_id: "helper" })],
    }),
    "b.json": atif([says("Before", { is_copied_context: true }), says("After")]),
  });
  expect(first.steps[0].actions[0].result.text).toBe("Subagent: helper");
  expect(first.warnings).toEqual([expect.stringContaining("b.json")]);
  expect(helper).toMatchObject({ steps: [{ message: "Helped" }], metadata: { subagentOf: "main" } });
  expect(second).toMatchObject({
    context: [{ text: expect.stringContaining("copied") }],
    steps: [{ metadata: { is_copied_context: true } }, { message: "After" }],
  });
});
