import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bookingCells, ternaryCells } from "@/tests/support/runs";
import { bookingSheet, resolved, ternarySheet } from "@/tests/support/sheets";
import { compare, followersOf } from "./compare";
import { judgeAudit, passesGate, stepsToAllowOne, tally } from "./gate";

const rowsOf = (sheet, first, second, options = {}) =>
  compare(sheet, resolved(sheet, first).cells, resolved(sheet, second).cells, { tolerance: 0, ...options });

function differing(count, steps, secondResult = 1) {
  const second = Array.from({ length: steps }, (_, step) => (step < count ? 0 : 1));
  return tally(
    rowsOf(ternarySheet(steps), ternaryCells(Array(steps).fill(1)), ternaryCells(second, secondResult)),
  );
}
const holds = (first, second, check) =>
  fc.assert(
    fc.property(first, second, (a, b) => void check(a, b)),
    { seed: 5, numRuns: 300 },
  );

describe("the gate", () => {
  test.each([
    [0, 0, true],
    [0, 1, true],
    [1, 20, true],
    [1, 19, false],
    [3, 60, true],
    [3, 59, false],
    [7, 140, true],
  ])("%i of %i passes: %s", (count, steps, passes) =>
    expect(passesGate(differing(count, steps), 5)).toBe(passes),
  );

  test("passes exactly when twenty times the differences is at most the steps", () => {
    holds(fc.nat(12), fc.nat(200), (count, more) => {
      expect(passesGate(differing(count, count + more), 5)).toBe(20 * count <= count + more);
    });
  });

  test("any task-level difference fails, whatever the threshold and the length", () => {
    holds(fc.nat(100), fc.nat(100), (steps, percent) =>
      expect(passesGate(differing(0, steps, -1), percent)).toBe(false),
    );
    for (const change of [
      { "goal.clarity": 4 },
      { "subgoals.s3.cause": "controllable" },
      { "run.outcome": true },
    ]) {
      expect(passesGate(tally(rowsOf(bookingSheet, bookingCells, { ...bookingCells, ...change })), 100)).toBe(
        false,
      );
    }
  });

  test("does not depend on which side is which", () => {
    const labels = fc
      .array(fc.constantFrom(1, 0, -1, null), { minLength: 25, maxLength: 25 })
      .map((each) => ternaryCells(each));
    holds(labels, labels, (a, b) =>
      expect(tally(rowsOf(ternarySheet(25), a, b))).toEqual(tally(rowsOf(ternarySheet(25), b, a))),
    );
  });

  test("easy fields cannot dilute a differing label", () => {
    const counts = tally(rowsOf(bookingSheet, bookingCells, { ...bookingCells, "steps.2.label": 1 }));
    expect(counts.steps).toEqual({ differing: 1, compared: 20 });
    expect(passesGate(counts, 5)).toBe(false);
    expect(
      passesGate(tally(rowsOf(bookingSheet, bookingCells, { ...bookingCells, "steps.2.feasible": true })), 5),
    ).toBe(true);
  });

  test("says how long a run must be for one label to pass", () => {
    expect([5, 10, 3, 0].map(stepsToAllowOne)).toEqual([20, 10, 34, null]);
  });
});

describe("comparing", () => {
  const status = (change, options?) =>
    Object.fromEntries(
      rowsOf(bookingSheet, bookingCells, { ...bookingCells, ...change }, options).map((row) => [
        row.path,
        row.status,
      ]),
    );

  test("leaves out notes, attempts, ranges, details, independence and one-sided cells", () => {
    const rows = status({
      "steps.3.label": { value: -1, note: "Other words." },
      "steps.3.independent": true,
      "subgoals.s1.attempts": 9,
      "subgoals.s1.ranges": [[0, 3]],
      "subgoals.s3.causeDetail": "CAPTCHA",
      "steps.2.subgoal": "none",
    });
    expect(Object.keys(rows).filter((path) => rows[path] === "disagree")).toEqual(["steps.2.subgoal"]);
    expect(rows["steps.2.feasible"]).toBe("uncompared");
  });

  test("the tolerance applies to scales alone", () => {
    const rows = status({ "goal.clarity": 4, "run.safety": 3, "steps.0.label": 0 }, { tolerance: 1 });
    expect([rows["goal.clarity"], rows["run.safety"], rows["steps.0.label"]]).toEqual([
      "agree",
      "disagree",
      "disagree",
    ]);
  });

  test("a concession holds for the value that was conceded", () => {
    const concede = (value) =>
      status({ "steps.0.label": 0 }, { concessions: [{ path: "steps.0.label", value, note: "Fair." }] });
    expect([concede(1)["steps.0.label"], concede(-1)["steps.0.label"]]).toEqual(["conceded", "disagree"]);
  });

  test("an inherited -1 agrees with a marked one, and follows its root", () => {
    const rows = rowsOf(ternarySheet(4), ternaryCells([-1, null, -1, null]), ternaryCells([1, 1, 1, -1]));
    expect(followersOf(rows, "steps.0.label", ["inherited"]).map(({ path }) => path)).toEqual([
      "steps.1.label",
    ]);
    expect(followersOf(rows, "steps.0.label", ["inherited", "carried"])).toHaveLength(2);
    expect(rows[3].status).toBe("agree");
  });
});

test.each([
  ["1 of 20 cells", differing(1, 19), { decision: "agree", adjudicate: false }],
  ["1 of 19 cells", differing(1, 18), { decision: "disagree", adjudicate: true }],
  ["the result alone, of 41 cells", differing(0, 40, -1), { decision: "agree", adjudicate: true }],
])("an audit that differs on %s", (_, counts, finding) => {
  expect(judgeAudit(counts, 5)).toEqual(finding);
});
