import { expect, test } from "vitest";
import { runOf, runsIn } from "./fixtures/read";

const step = { thought: "Look", action: "ls", observation: "" };
const history = [{ role: "user", content: "Fix it" }];

test("SWE-agent: each attempt is a run, and the history is not kept twice", async () => {
  const attempt = (action) => ({ trajectory: [{ ...step, action, query: history }] });
  const runs = await runsIn({ "a.TRAJ": { ...attempt("b"), attempts: [attempt("a"), attempt("b")] } });
  expect(runs.map(({ goal, steps }) => [goal.text, steps[0].actions[0].raw, steps[0].metadata])).toEqual([
    ["Fix it", "a", undefined],
    ["Fix it", "b", undefined],
  ]);
});

test("SWE-agent: a step without a command is a message, and a run may have no steps", async () => {
  const trajectory = [{ thought: "", action: "", response: "Out of budget", observation: "Stopped" }];
  expect(await runOf({ trajectory, history })).toMatchObject({
    steps: [{ message: "Out of budget", actions: [] }],
    closing: [{ text: "Stopped" }],
  });
  expect(await runOf({ trajectory: [], history })).toMatchObject({ goal: { text: "Fix it" }, steps: [] });
});

const mini = (...messages) => ({ info: { exit_status: "x" }, messages: [...history, ...messages] });

test("credentials in a harness's settings are left out", async () => {
  const model = { api_key: "hunter2", max_tokens: 5, env: { HF_TOKEN: "hunter2" } };
  const runs = await runsIn({
    "a.traj": { trajectory: [step], history, replay_config: JSON.stringify({ agent: { model } }) },
    "b.json": { ...mini(), info: { exit_status: "x", config: { model } } },
  });
  expect(JSON.stringify(runs)).not.toContain("hunter2");
  expect(runs[1].metadata.info.config.model).toMatchObject({
    api_key: "[credential left out]",
    max_tokens: 5,
  });
});

test.each([
  ["Go\n```bash\nls\n```", ["ls"]],
  ["Not ```bash\nrm\n``` but\n```mswea_bash_command\nls\n```", ["ls"]],
  ["<mswea_bash_command>ls</mswea_bash_command>", ["ls"]],
  ["```bash\nls\n```\n```bash\npwd\n```", []],
  ["No command", []],
])("mini-swe-agent: %j runs %j", async (content, commands) => {
  const system = { role: "system", content: "Reply with exactly ONE bash code block." };
  const { importer, steps, closing } = await runOf([
    system,
    ...history,
    { role: "assistant", content },
    { role: "user", content: "Reply" },
  ]);
  expect(importer).toBe("mini-swe-agent");
  expect(steps[0].actions).toEqual(commands.map((raw) => ({ type: "bash", raw, result: { text: "Reply" } })));
  expect(closing?.[0].text).toBe(commands.length > 0 ? undefined : "Reply");
});

test("mini-swe-agent: reads turns of the Responses API", async () => {
  const output = [
    { type: "reasoning", summary: [{ type: "summary_text", text: "Hm" }] },
    { type: "function_call", id: "item", call_id: "c", name: "bash", arguments: '{"command":"ls"}' },
  ];
  const result = { type: "function_call_output", call_id: "c", output: "a.py" };
  expect((await runOf(mini({ object: "response", output }, result))).steps).toMatchObject([
    { reasoning: "Hm", actions: [{ args: { command: "ls" }, result: { text: "a.py" } }] },
  ]);
});

test("mini-swe-agent: a run that timed out at once has no steps, and says why", async () => {
  expect(
    await runOf(mini({ role: "exit", content: "No answer", extra: { exit_status: "Timeout" } })),
  ).toMatchObject({
    steps: [],
    context: [{ name: "Exit", text: "Timeout\n\nNo answer" }],
    warnings: [],
  });
});
