import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { folderWith, lines } from "@/tests/support/files";
import { credit } from "./credit";

const from = (trajectoryId, step, branches: Record<string, number[]>) =>
  Object.entries(branches).flatMap(([branch, returns]) =>
    returns.map((value) => ({ trajectoryId, step, branch, return: value })),
  );
const fileOf = (content) => join(folderWith({ "rollouts.jsonl": content }), "rollouts.jsonl");

const ROLLOUTS = [
  ...from("a", 10, { factual: [1, 0] }),
  ...from(7, 0, { factual: [-10, -11, -9, -10], left: [5, 6, 4, 5] }),
  ...from("a", 2, { left: [0, 0, 0, 0, 0, 0], factual: [1, 1, 1, 1, 1, 1], right: [1, 0, 0, 0] }),
  ...from("a", 3, { left: [1] }),
  ...from("a", 4, { factual: [0], left: [1] }),
  ...from("7", 1, { factual: [0.5, 0.5, 0.5], left: [0.5, 0.5, 0.5] }),
];

test("--json has each run's steps in order, with promise, effect and status", async () => {
  // Other fields are ignored, whatever they hold.
  const content = lines(...ROLLOUTS.map((rollout) => ({ ...rollout, steps: ["click"], seed: null })));
  const { steps } = JSON.parse(await credit(fileOf(content), { json: true }));
  expect(steps.map((own) => [own.trajectoryId, own.step, own.promise, own.effect, own.status])).toEqual([
    ["a", 2, 1, 0.875, "helped"],
    ["a", 3, null, null, "unmeasured"],
    ["a", 4, 0, -1, "unresolved"],
    ["a", 10, 0.5, null, "unmeasured"],
    ["7", 0, -10, -15, "hurt"],
    ["7", 1, 0.5, 0, "unresolved"],
  ]);
});

test("the table counts the statuses, and an id cannot drive the terminal", async () => {
  const text = await credit(fileOf(lines(...ROLLOUTS, ...from("\u001b[2J", 0, { factual: [1] }))), {});
  expect(text).toContain("7 steps, counted from 0: 1 helped, 1 hurt, 2 unresolved, 3 unmeasured.");
  expect(text).toMatch(/^a +4 +2 +0\.00 +−1\.00 +−1\.00 to \+0\.60 +Unresolved at 2 rollouts$/m);
  expect(text).not.toContain("\u001b");
});

test("it says when no branch is factual, and names the file and line of a fault", async () => {
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  await credit(fileOf(lines(...from("a", 0, { original: [1], left: [0] }))), { json: true });
  expect(said).toHaveBeenCalledWith(expect.stringContaining('No branch is named "factual"'));
  const broken = fileOf(lines(ROLLOUTS[0], { trajectoryId: "a" }));
  await expect(credit(broken, {})).rejects.toThrow(`${broken}: Line 2: It has no step`);
  await expect(credit(`${broken}.gone`, {})).rejects.toThrow("There is no file");
});
