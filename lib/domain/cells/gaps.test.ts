import { expect, test } from "vitest";
import { bookingCells, ternaryCells } from "@/tests/support/runs";
import { bookingSheet, resolved, ternarySheet } from "@/tests/support/sheets";
import { presets } from "../rubric/presets";
import { rubricSchema } from "../rubric/schema";
import { findGaps, findReworkGaps } from "./gaps";
import { parsePath } from "./path";

const gapsOf = (sheet, cells) =>
  findGaps(sheet, resolved(sheet, cells)).map(({ path, needs }) => `${path} ${needs}`);

test.each(Object.keys(presets))("the %s preset is a valid rubric", (name) => {
  expect(rubricSchema.parse(presets[name])).toEqual(presets[name]);
});

test.each([
  "",
  "steps",
  "steps.01.label",
  "steps.-1.label",
  "steps.1.label.x",
  "goal.",
  "other.x",
  "run.a.b",
])("%j is no path", (path) => {
  expect(parsePath(path)).toBeNull();
});

test("in the ternary rubric only a root needs a note", () => {
  const cells = { "steps.0.label": 0, "steps.1.label": -1, "steps.2.label": -1, "run.result": -1 };
  expect(gapsOf(ternarySheet(4), cells)).toEqual(["steps.1.label note"]);
  expect(gapsOf(ternarySheet(4), { ...cells, "steps.2.independent": true })).toEqual([
    "steps.1.label note",
    "steps.2.label note",
  ]);
  expect(gapsOf(ternarySheet(2), ternaryCells([1, -1], 1, "  "))).toEqual(["steps.1.label note"]);
});

test("a step after a recovery is missing, and one after the first error is not asked under first-error", () => {
  expect(gapsOf(ternarySheet(4), ternaryCells([-1, null, 1, null]))).toEqual(["steps.3.label value"]);
  expect(gapsOf(ternarySheet(4, "first-error"), ternaryCells([1, -1]))).toEqual([]);
});

test("a run with no steps has run cells only", () => {
  expect(gapsOf(ternarySheet(0), {})).toEqual(["run.result value"]);
});

test.each([
  ["the worked example", {}, []],
  ["a 4", { "goal.clarity": 4 }, ["goal.clarity note"]],
  ["a 3", { "steps.0.coherence": 3, "run.safety": 1 }, ["steps.0.coherence note", "run.safety note"]],
  ["a justified 4", { "goal.clarity": { value: 4, note: "No party size." } }, []],
  [
    "a subgoal short of fully",
    { "subgoals.s1.status": "partially" },
    ["subgoals.s1.status note", "subgoals.s1.cause value"],
  ],
  ["a side effect", { "run.sideEffects": true }, ["run.sideEffects note"]],
  [
    "a step given a subgoal",
    { "steps.3.subgoal": "s3" },
    ["steps.3.feasible value", "steps.3.progresses value", "steps.3.completes value"],
  ],
  ["a subgoal that is gone", { "steps.3.subgoal": "s9" }, ["steps.3.subgoal value"]],
  ["completing without progress", { "steps.0.progresses": false }, ["steps.0.completes explanation"]],
  ["the same, explained", { "steps.0.progresses": { value: false, note: "It was open already." } }, []],
  ["fully with no completing step", { "steps.1.completes": false }, ["subgoals.s2.status explanation"]],
  ["done beside a false claim", { "run.outcome": true }, ["run.outcome explanation"]],
  [
    "the same, explained",
    { "run.outcome": { value: true, note: "The claim was about something else." } },
    [],
  ],
])("computer-use: %s", (_, changes, gaps) => {
  expect(gapsOf(bookingSheet, { ...bookingCells, ...changes })).toEqual(gaps);
});

test("answers to questions that do not apply are left out", () => {
  const { cells } = resolved(bookingSheet, {
    ...bookingCells,
    "steps.3.coherence": 2,
    "steps.3.feasible": true,
    "subgoals.s1.cause": "blocked",
  });
  expect(
    ["steps.3.coherence", "steps.3.feasible", "subgoals.s1.cause"].filter((path) => cells[path]),
  ).toEqual([]);
});

test("attempts and ranges follow the step answers unless changed", () => {
  const { cells } = resolved(bookingSheet, {
    ...bookingCells,
    "steps.2.subgoal": "s1",
    "steps.3.subgoal": "s1",
    "subgoals.s2.attempts": 3,
  });
  expect(cells["subgoals.s1.ranges"]).toEqual({
    value: [
      [0, 0],
      [2, 3],
    ],
    origin: "derived",
  });
  expect([1, 2, 3].map((n) => cells[`subgoals.s${n}.attempts`].value)).toEqual([2, 3, 0]);
});

test("in rework a disputed cell is changed or kept with a note, and a disputed root speaks for its followers", () => {
  const { cells } = resolved(ternarySheet(4), ternaryCells([1, 0, -1, null]));
  const gaps = (disputes) =>
    findReworkGaps(
      cells,
      disputes.map(([step, value]) => ({ path: `steps.${step}.label`, annotator: { value } })),
    ).map(({ path }) => path);
  expect(
    gaps([
      [0, 1],
      [1, 1],
      [2, -1],
      [3, -1],
    ]),
  ).toEqual(["steps.0.label"]);
  expect(gaps([[3, -1]])).toEqual(["steps.3.label"]);
});
