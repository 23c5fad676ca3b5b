import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { changedCells, movedGoals } from "./changes";
import { DEFAULT_SHARES, emptySplits, groupGoals, normaliseGoal, splitOf, splitSizes } from "./splits";

const seeded = { seed: 4, numRuns: 200 };
const digest = (text) => createHash("sha256").update(normaliseGoal(text)).digest("hex");
const wording = (goalId, text) => ({ goalId, digest: text === null ? null : digest(text) });

const wordings = fc
  .array(fc.tuple(fc.nat(15), fc.option(fc.nat(15))), { maxLength: 25 })
  .map((pairs) => pairs.map(([goal, text]) => wording(`g${goal}`, text === null ? null : `Goal ${text}`)));
const shares = fc
  .tuple(fc.nat(100), fc.nat(100))
  .map(([a, b]) => ({ test: Math.min(a, b), validation: Math.abs(a - b), train: 100 - Math.max(a, b) }));

test.each([
  ["Book a table", "  book\ta\nTABLE. "],
  ["Caf\u00e9 hours?", "Cafe\u0301 hours"],
  ["Open tab 2", "Ｏｐｅｎ\u00a0ta\u200bb ２"],
  ['Find Ann\'s "notes"', "Find Ann’s “notes”"],
])("%j and %j are one goal", (first, second) => {
  expect(normaliseGoal(first)).toBe(normaliseGoal(second));
});

test.each([
  ["Compute 2+3", "Compute 2-3"],
  ["Pay 1.5", "Pay 15"],
  ["?", ""],
])("%j and %j are two", (first, second) => {
  expect(normaliseGoal(first)).not.toBe(normaliseGoal(second));
});

test("goals are in one group exactly when a chain of shared texts joins them", () => {
  fc.assert(
    fc.property(wordings, (all) => {
      const worded = all.filter((each) => each.digest);
      const groups = groupGoals(all);
      expect(new Set(groups.keys())).toEqual(new Set(worded.map(({ goalId }) => goalId)));
      for (const start of groups.keys()) {
        const reached = new Set([start]);
        for (const goal of reached) {
          const texts = worded.filter(({ goalId }) => goalId === goal).map((each) => each.digest);
          for (const other of worded) if (texts.includes(other.digest)) reached.add(other.goalId);
        }
        for (const [goal, group] of groups) expect(group === groups.get(start)).toBe(reached.has(goal));
      }
    }),
    seeded,
  );
});

test("a rewording, a twin or a new goal leaves every earlier goal in its group", () => {
  fc.assert(
    fc.property(wordings, fc.nat(15), (all, number) => {
      const later = [
        wording(`g${number}`, "Reworded"),
        wording("twin", `Goal ${number}`),
        wording("new", "New"),
      ];
      const after = groupGoals([...all, ...later]);
      for (const [goal, group] of groupGoals(all)) expect(after.get(goal)).toBe(group);
    }),
    seeded,
  );
});

test("a split with no share gets no goal, and one held-out share does not move the other's goals", () => {
  fc.assert(
    fc.property(fc.string(), shares, (text, given) => {
      const split = splitOf(digest(text), given);
      expect(given[split]).toBeGreaterThan(0);
      const noTest = { ...given, train: given.train + given.test, test: 0 };
      expect(splitOf(digest(text), noTest)).toBe(split === "test" ? "train" : split);
    }),
    seeded,
  );
});

test("many goals fall close to the shares", () => {
  const tasks = Array.from({ length: 5000 }, (_, index) => {
    const group = digest(`Goal ${index}`);
    return { group, split: splitOf(group, DEFAULT_SHARES), steps: 2 };
  });
  for (const { split, goals, steps } of splitSizes(tasks)) {
    expect(Math.abs(goals / 50 - DEFAULT_SHARES[split])).toBeLessThan(1.5);
    expect(steps).toBe(goals * 2);
  }
});

test("only a split that was given a share is called empty", () => {
  const sizes = splitSizes([{ split: "train", group: "a", steps: 1 }]);
  expect(emptySplits(sizes, { train: 90, validation: 0, test: 10 })).toEqual(["test"]);
});

test("a change is a value, in the order of the steps, and never a note", () => {
  const before = {
    "steps.10.label": { value: 1 },
    "steps.2.label": { value: 0 },
    "run.result": { value: 1 },
  };
  const after = { "steps.10.label": { value: -1 }, "run.result": { value: 1, note: "Checked." } };
  expect(changedCells(before, after)).toEqual([
    { path: "steps.2.label", from: 0, to: null },
    { path: "steps.10.label", from: 1, to: -1 },
  ]);
});

test("a goal has moved only if it is in both releases", () => {
  const placed = (...pairs) => pairs.map(([group, split]) => ({ group, split }));
  const before = placed(["a", "train"], ["b", "train"], ["c", "test"], ["d", "test"], ["d", "train"]);
  expect(movedGoals(before, placed(["a", "train"], ["b", "test"], ["d", "test"], ["e", "train"]))).toEqual([
    { group: "b", from: ["train"], to: ["test"] },
    { group: "d", from: ["train", "test"], to: ["test"] },
  ]);
});
