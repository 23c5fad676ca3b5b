import { expect, test } from "vitest";
import { items, rollout } from "./fixtures/parts";
import { runOf, runsOf } from "./fixtures/read";

const header = { id: "s", timestamp: "2025-08-01T00:00:00Z", instructions: null };
const history = [
  items.asked("# AGENTS.md instructions for /app\n\nUse tabs"),
  items.asked("<user_instructions>Be brief</user_instructions>"),
  items.asked("Go"),
  { type: "local_shell_call", call_id: "a", action: { type: "exec", command: ["ls"] } },
  items.output("a", "Exit code: 1\nOutput:\nNo"),
  items.said("Done"),
];
const current = [rollout(header, "session_meta"), ...history.map((item) => rollout(item))];

test.each([
  ["with envelopes", current],
  ["with bare items", [header, { record_type: "state" }, ...history]],
  ["as one object", [{ session: header, items: history }]],
  ["forked from another", [rollout({ id: "fork" }, "session_meta"), ...current]],
])("a rollout %s", async (_, rows) => {
  expect(await runOf(...rows)).toMatchObject({
    format: "codex",
    goal: { text: "Go" },
    context: [{ role: "system" }, { role: "system" }],
    steps: [{ actions: [{ type: "local_shell", result: { error: true } }] }, { message: "Done" }],
  });
});

test("joined rollouts are parted, and a compaction is shown", async () => {
  const runs = await runsOf(...current, ...current, rollout({ message: "So far" }, "compacted"));
  expect(runs.map(({ closing }) => closing?.[0].text)).toEqual([
    undefined,
    "The conversation so far was compacted.\n\nSo far",
  ]);
});
