import fc from "fast-check";
import { expect, test } from "vitest";
import { bookingCells, ternaryCells } from "@/tests/support/runs";
import { bookingSheet, resolved, ternarySheet } from "@/tests/support/sheets";
import { stepLabels } from "../cells/summary";
import { findOverturned } from "./overturned";
import { uphold } from "./uphold";

const cellsOf = (sheet, labels) => resolved(sheet, ternaryCells(labels)).cells;
const once = (cells) => ({ blind: cells, latest: cells });
const stepOf = (path) => Number(path.split(".")[1]);

test.each([
  ["my error and what inherits from it", [1, -1, null, null], [1, 1, 1, 1], [[1, 2, 3]]],
  ["gold's error and what inherits from it", [1, 1, 0, 1], [1, -1, null, 1], [[1, 2]]],
  ["a recovery that I missed", [-1, null, null, null], [-1, null, 1, 1], [[2, 3]]],
  [
    "two errors",
    [-1, null, 1, 1],
    [1, 1, -1, null],
    [
      [0, 1],
      [2, 3],
    ],
  ],
  ["differences with no error", [0, 0, 1, 1], [1, 1, 1, 1], [[0], [1]]],
])("folds %s", (_, mine, gold, groups) => {
  const sheet = ternarySheet(4);
  const found = findOverturned(sheet, once(cellsOf(sheet, mine)), cellsOf(sheet, gold), 0);
  expect(found.map(({ path, followers }) => [path, ...followers].map(stepOf))).toEqual(groups);
});

test("a follower with a reason of its own stands alone, and a rework keeps the blind answer in view", () => {
  const sheet = ternarySheet(3);
  const gold = resolved(sheet, {
    ...ternaryCells([1, 1, 1]),
    "steps.2.label": { value: 1, note: "Own." },
  }).cells;
  const submitted = { blind: cellsOf(sheet, [0, -1, null]), latest: cellsOf(sheet, [1, -1, null]) };
  expect(findOverturned(sheet, submitted, gold, 0)).toMatchObject([
    { path: "steps.0.label", mine: { value: 0 }, reworked: true },
    { path: "steps.1.label", reworked: false, followers: [] },
    { path: "steps.2.label", reworked: false },
  ]);
});

test("upholding takes the appellant's answer for a cell that then applies", () => {
  const theirs = resolved(bookingSheet, {
    ...bookingCells,
    "subgoals.s2.status": { value: "not", note: "Wrong day." },
    "subgoals.s2.cause": "controllable",
  }).cells;
  const gold = resolved(bookingSheet, bookingCells).cells;
  const [item] = findOverturned(bookingSheet, once(theirs), gold, 0);
  const { cells, gaps } = uphold(bookingSheet, gold, theirs, item, "It is the wrong day.");
  expect(gaps).toEqual([]);
  expect(cells["subgoals.s2.status"]).toMatchObject({ value: "not", note: "It is the wrong day." });
  expect(cells["subgoals.s2.cause"].value).toBe("controllable");
});

const marks = fc.array(fc.constantFrom(1, 0, -1, null), { minLength: 6, maxLength: 6 });
/** A step is left unmarked only where it inherits. */
function answered(sheet, labels) {
  const inherits = (step) =>
    labels.slice(0, step).reduce((open, label) => (label ? label === -1 : open), false);
  return cellsOf(
    sheet,
    labels.map((label, step) => label ?? (inherits(step) ? null : 1)),
  );
}

test("every differing label is listed once, and upholding changes the appealed ones and no other", () => {
  fc.assert(
    fc.property(marks, marks, fc.constantFrom("propagate", "first-error"), (a, b, policy) => {
      const sheet = ternarySheet(6, policy);
      const [mine, gold] = [answered(sheet, a), answered(sheet, b)];
      const [theirs, before] = [stepLabels(mine, 6), stepLabels(gold, 6)];
      const found = findOverturned(sheet, once(mine), gold, 0);
      const differing = [...theirs.keys()].filter(
        (n) => theirs[n] !== null && before[n] !== null && theirs[n] !== before[n],
      );
      expect(found.flatMap(({ path, followers }) => [path, ...followers].map(stepOf)).toSorted()).toEqual(
        differing,
      );

      for (const item of found) {
        const appealed = [item.path, ...item.followers].map(stepOf);
        const { cells, gaps } = uphold(sheet, gold, mine, item, "Upheld.");
        expect(gaps).toEqual([]);
        stepLabels(cells, 6).forEach((label, step) => {
          // Under first-error, moving the error adds or drops the labels after it.
          const dropped = policy === "first-error" && label === null && !appealed.includes(step);
          if (!dropped)
            expect(label).toBe(appealed.includes(step) ? theirs[step] : (before[step] ?? theirs[step]));
        });
      }
    }),
    { seed: 5, numRuns: 300 },
  );
});
