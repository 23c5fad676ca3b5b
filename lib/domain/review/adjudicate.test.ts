import fc from "fast-check";
import { expect, test } from "vitest";
import { bookingCells, ternaryCells } from "@/tests/support/runs";
import { bookingSheet, resolved, ternarySheet } from "@/tests/support/sheets";
import { stepLabels } from "../cells/summary";
import { applyRulings } from "./adjudicate";
import { compare, disputed } from "./compare";

const rowsOf = (sheet, first, second) =>
  compare(sheet, resolved(sheet, first).cells, resolved(sheet, second).cells, { tolerance: 0 });

test("every disputed cell needs a ruling", () => {
  const rows = rowsOf(ternarySheet(2), ternaryCells([1, 1]), ternaryCells([0, 0]));
  expect(
    applyRulings(ternarySheet(2), rows, [{ path: "steps.0.label", value: 0 }]).gaps.map(({ path }) => path),
  ).toEqual(["steps.1.label"]);
});

test("a ruling for the reviewer brings their note, and the cells that then apply", () => {
  const reviewer = {
    ...bookingCells,
    "subgoals.s2.status": { value: "not", note: "Wrong day." },
    "subgoals.s2.cause": "controllable",
  };
  const { cells, gaps } = applyRulings(bookingSheet, rowsOf(bookingSheet, bookingCells, reviewer), [
    { path: "subgoals.s2.status", value: "not" },
  ]);
  expect(gaps).toEqual([]);
  expect([cells["subgoals.s2.status"].note, cells["subgoals.s2.cause"].value]).toEqual([
    "Wrong day.",
    "controllable",
  ]);
});

test("under first-error, moving the error later takes the reviewer's labels up to it", () => {
  const sheet = ternarySheet(4, "first-error");
  const rows = rowsOf(sheet, ternaryCells([-1]), ternaryCells([1, 1, -1]));
  expect(stepLabels(applyRulings(sheet, rows, [{ path: "steps.0.label", value: 1 }]).cells, 4)).toEqual([
    1,
    1,
    -1,
    null,
  ]);
});

test("gold is each ruling, and the annotator's label wherever there was none", () => {
  const sheet = ternarySheet(8);
  const labels = fc
    .array(fc.constantFrom(1, 0, -1, null), { minLength: 8, maxLength: 8 })
    .map((marks) =>
      stepLabels(resolved(sheet, ternaryCells(marks)).cells, 8).map((label, step) =>
        label === null ? 1 : marks[step],
      ),
    );
  const property = fc.property(
    labels,
    labels,
    fc.infiniteStream(fc.constantFrom(1, 0, -1)),
    (first, second, values) => {
      const rows = rowsOf(sheet, ternaryCells(first), ternaryCells(second));
      const rulings = disputed(rows).map(({ path }) => ({ path, value: values.next().value }));
      const { cells, gaps } = applyRulings(sheet, rows, rulings);
      expect(gaps).toEqual([]);
      for (const { path, annotator } of rows)
        expect(cells[path].value).toBe(rulings.find((each) => each.path === path)?.value ?? annotator.value);
    },
  );
  fc.assert(property, { seed: 9, numRuns: 500 });
});
