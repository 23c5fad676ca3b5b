import { expect, test } from "vitest";
import { lines } from "@/tests/support/files";
import { references, runIn, screens } from "./fixtures/screens";

const row = (step_num, action, more = {}) => ({ step_num, action, screenshot_file: "0.png", ...more });
const runOf = (...rows) =>
  runIn({
    "t/traj.jsonl": lines(...rows),
    "t/task.json": '{"instruction":"Go"}',
    ...Object.fromEntries([0, 1, 2].map((n) => [`t/${n}.png`, screens[n]])),
  });
const points = [{ x: 0.25, y: 0.5 }];

test.each([
  ["WAIT", { type: "wait" }],
  ["FAIL", { type: "finish", args: { status: "failure" } }],
  [{ action_type: "DONE" }, { type: "finish", args: { status: "success" } }],
  [
    { action_type: "CLICK", parameters: { x: 50, y: 50, button: "right" } },
    { type: "right_click", points },
  ],
  [
    { action_type: "HOTKEY", keys: ["ctrl", "s"] },
    { type: "key", args: { keys: ["ctrl", "s"] } },
  ],
  [
    { action_space: "pyautogui", action: "pyautogui.click(50, 50)", call_id: "c" },
    { type: "click", points },
  ],
  [
    {
      action_type: "tool_use",
      name: "computer",
      input: { action: "left_click", coordinate: [10, 10] },
      command: "pyautogui.click(50, 50)\n",
    },
    { type: "click", points, raw: "pyautogui.click(50, 50)" },
  ],
  [
    {
      action_type: "tool_use",
      input: { action: "type", text: "ab" },
      command: "pyautogui.press('a')\npyautogui.press('b')",
    },
    { type: "type", args: { text: "ab" } },
  ],
])("the action %j", async (action, wanted) => {
  expect((await runOf(row(1, action))).steps[0].actions).toMatchObject([wanted]);
});

test.each([
  [row(1, "# Old\nWAIT", { response: "Why" })],
  [row(1, "WAIT", { response: { response: "Why", state_correct: true } })],
  [row(1, { action_type: "WAIT", raw_response: "Why" })],
])("the reasoning of %j", async (given) => {
  expect((await runOf(given)).steps[0].reasoning).toBe("Why");
});

test("the rows of one reply are one step, which keeps the screen between them", async () => {
  const { steps, warnings } = await runOf(
    row(1, "pyautogui.click(50, 50)", { response: "Fill it in" }),
    row(1, "pyautogui.write('a')", { response: "Fill it in", screenshot_file: "1.png" }),
    row(2, "DONE", { response: "Finished", screenshot_file: "2.png" }),
  );
  expect(steps).toMatchObject([
    {
      reasoning: "Fill it in",
      actions: [{ result: { images: [references[0]] } }, { type: "type" }],
      after: references[1],
    },
    { before: references[1], after: references[2] },
  ]);
  expect(warnings).toEqual([]);
});

test("a second attempt in the same file is reported", async () => {
  const { steps, warnings } = await runOf(row(1, "WAIT"), row(2, "WAIT"), row(1, "DONE"));
  expect(steps).toHaveLength(3);
  expect(warnings).toEqual([expect.stringContaining("starts again at step 3")]);
});

test("an opening row gives the goal and the first screen", async () => {
  const opening = { instruction: "Tidy up", initial_state: "1.png", start_time: "x" };
  const run = await runIn({
    "t/traj.jsonl": lines(opening, row(1, "DONE")),
    "t/0.png": screens[0],
    "t/1.png": screens[1],
  });
  expect(run).toMatchObject({ goal: { text: "Tidy up" }, steps: [{ before: references[1] }], warnings: [] });
});
