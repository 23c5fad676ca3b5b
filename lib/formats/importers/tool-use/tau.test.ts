import { expect, test } from "vitest";
import { folderWith, lines, readAll } from "@/tests/support/files";
import { agent, user } from "./fixtures/parts";
import { runOf, runsIn, runsOf } from "./fixtures/read";

test("tau-bench: trials of a task get their own ids, and a crashed one is kept", async () => {
  const trial = (trial) => ({ task_id: 1, trial, reward: 1, info: {}, traj: [user("Hi"), agent("Hello")] });
  const runs = await runsOf([trial(0), trial(1), { ...trial(2), info: { error: "Timeout" }, traj: [] }]);
  expect(new Set(runs.map(({ id }) => id)).size).toBe(3);
  expect(runs[2].warnings).toContain("The trial ended in an error: Timeout");
});

const tasks = [
  {
    id: "1",
    user_scenario: { instructions: "Ask for a refund" },
    evaluation_criteria: { actions: ["secret"] },
  },
];
const calls = ["a", "b"].map((id) => ({ id, name: "look", arguments: {} }));
const simulation = {
  task_id: "1",
  termination_reason: "user_stop",
  reward_info: { reward: 0 },
  messages: [
    { ...agent(null), tool_calls: calls, raw_data: { message: { reasoning_content: "Check both" } } },
    { role: "tool", id: "a", content: "The user's", requestor: "user" },
    { role: "tool", tool_messages: ["b", "a"].map((id) => ({ role: "tool", id, content: id })) },
  ],
};
const expected = {
  format: "tau2-bench",
  goal: { text: "Ask for a refund" },
  reward: 0,
  steps: [{ reasoning: "Check both", actions: [{ result: { text: "a" } }, { result: { text: "b" } }] }],
  closing: [{ text: "The user's" }],
};

test("tau2-bench: results find their calls, and the criteria stay in metadata", async () => {
  const { metadata, ...run } = await runOf({ tasks, simulations: [simulation] });
  expect(run).toMatchObject(expected);
  expect(JSON.stringify(run)).not.toContain("secret");
  expect(metadata.task).toEqual(tasks[0]);
});

test("tau2-bench: a simulation in its own file finds its task", async () => {
  const files = {
    "results.json": JSON.stringify({ tasks }),
    "simulations/1.json": JSON.stringify(simulation),
  };
  expect(await runsIn(files)).toMatchObject([expected]);
});

test("tau2-bench: a broken simulation costs the others nothing", async () => {
  const simulations = [{ ...simulation, messages: [{}] }, simulation];
  expect(await readAll(folderWith({ "a.json": lines({ tasks, simulations }) }))).toMatchObject({
    run: [{ format: "tau2-bench" }],
    problem: [{ cause: "Simulation 1: Message 1 has no role." }],
  });
});
