import fc from "fast-check";
import { expect, test } from "vitest";
import { bookingSheet, ternarySheet } from "@/tests/support/sheets";
import { applyRulings } from "../review/adjudicate";
import { compare } from "../review/compare";
import { asGiven, sortByFit } from "./as-given";
import { PROPAGATION_POLICIES } from "./propagation";
import { stepLabels } from "./summary";

const cellsOf = (labels) =>
  Object.fromEntries(
    labels.flatMap((value, step) => (value === null ? [] : [[`steps.${step}.label`, { value }]])),
  );

test("labels get origins and roots, and an unlabelled step inherits nothing", () => {
  const given = {
    ...cellsOf([1, -1, null, -1, 1]),
    "steps.5.label": { value: -1, origin: "inherited", root: 1 },
  };
  expect(asGiven(ternarySheet(7), given)).toEqual({
    "steps.0.label": { value: 1, origin: "marked" },
    "steps.1.label": { value: -1, origin: "root", root: 1 },
    "steps.3.label": { value: -1, origin: "carried", root: 1 },
    "steps.4.label": { value: 1, origin: "recovered", root: 1 },
    "steps.5.label": { value: -1, origin: "root", root: 5 },
  });
});

test("a cell that the rubric lacks, or whose value it refuses, is named without its step", () => {
  const given = {
    ...cellsOf([1, 7]),
    "steps.99.label": { value: 1 },
    "run.result": { value: 1 },
    "subgoals.s1.status": { value: "mostly" },
    constructor: { value: 1 },
  };
  expect(sortByFit(bookingSheet, given)).toEqual({
    fitting: cellsOf([1]),
    misfits: [
      { field: "steps.*.label", cause: "value" },
      { field: "steps.*.label", cause: "unknown" },
      { field: "run.result", cause: "unknown" },
      { field: "subgoals.*.status", cause: "value" },
      { field: "constructor", cause: "unknown" },
    ],
  });
});

test("under any policy labels stay as given, and an adjudication changes only what is ruled on", () => {
  const value = fc.constantFrom(1, 0, -1);
  const property = fc.property(
    fc.array(fc.option(value), { minLength: 6, maxLength: 6 }).filter((labels) => labels.some(Boolean)),
    fc.constantFrom(...PROPAGATION_POLICIES),
    fc.nat(5),
    value,
    (labels, policy, step, ruled) => {
      const sheet = ternarySheet(6, policy);
      const gold = asGiven(sheet, cellsOf(labels));
      expect(stepLabels(gold, 6)).toEqual(labels);

      const rows = compare(sheet, gold, {}, { tolerance: 0 });
      expect(applyRulings(sheet, rows, [])).toEqual({ cells: gold, gaps: [] });
      const { cells, gaps } = applyRulings(sheet, rows, [{ path: `steps.${step}.label`, value: ruled }]);
      expect([stepLabels(cells, 6), gaps]).toEqual([labels.with(step, ruled), []]);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
});
