import { expect, test } from "vitest";
import { lines } from "@/tests/support/files";
import { references, runIn, screens } from "./fixtures/screens";

test("a fuller record shows its thoughts, and keeps what was judged afterwards in metadata", async () => {
  const judged = { reflection: "It missed", last_step_correct: false, last_step_redundant: false };
  const value = {
    observation: "A menu",
    thought: "Open it",
    action: "Click File",
    code: "pyautogui.click(x=0.1, y=0.2)",
  };
  const record = {
    task_id: "t",
    natural_language_task: "Save",
    task_completed: false,
    traj: [{ image: "a.png", value: { ...value, ...judged } }],
  };
  const run = await runIn({ "a.jsonl": lines(record), "ubuntu_images/a.png": screens[0] });
  expect(run).toMatchObject({ goal: { text: "Save" }, reward: 0, warnings: [] });
  expect(run.steps).toMatchObject([
    {
      reasoning: "A menu\n\nOpen it\n\nClick File",
      before: references[0],
      actions: [{ points: [{ x: 0.1, y: 0.2 }] }],
      metadata: judged,
    },
  ]);
});
