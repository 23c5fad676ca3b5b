import fc from "fast-check";
import { expect, test } from "vitest";
import { bookingSheet, ternarySheet } from "@/tests/support/sheets";
import { parseTyped } from "../fields/typed-value";
import { threadsOf } from "../rail/threads";
import { boardOf, pageAt } from "./board";
import { restCorrect, routineStep, routineSubgoal, routineWords } from "./changes";
import { advance, countUnseenProposals, obstacle } from "./cursor";

const nothing = { paths: new Set<string>(), roots: new Set<number>() };
const path = (step) => `steps.${step}.label`;
const board = (labels, { note = "Why", policy = "propagate" } = {}) =>
  boardOf(
    ternarySheet(labels.length, policy),
    {
      ...Object.fromEntries(labels.map((value, step) => [path(step), { value, note }])),
      "run.result": { value: 1 },
    },
    true,
  );
const booking = (cells) =>
  boardOf(
    bookingSheet,
    Object.fromEntries(Object.entries(cells).map(([key, value]) => [key, { value }])),
    true,
  );

test.each([
  ["the next step", board([1, null]), { path: path(1) }],
  ["the run after the last step", board([1]), { path: "run.result" }],
  ["the note that a root needs", board([-1, null], { note: "" }), { path: path(0), note: true }],
  ["an inherited step", board([-1, null]), { path: path(1) }],
  [
    "the run where the rest take no label",
    board([-1, null], { policy: "first-error" }),
    { path: "run.result" },
  ],
])("an answer leads to %s", (_, given, cursor) => {
  expect(advance(given, nothing, path(0), false)).toEqual(cursor);
});

test("a contradiction holds the cursor on its step", () => {
  const cells = { coherence: 5, subgoal: "s1", feasible: true, progresses: false, completes: true, label: 1 };
  const given = booking(
    Object.fromEntries(Object.entries(cells).map(([key, value]) => [`steps.0.${key}`, value])),
  );
  expect(advance(given, nothing, path(0), false)).toEqual({ path: "steps.0.completes", note: false });
});

test("an inherited step blocks submitting until it is seen or its error carries to the end", () => {
  const given = board([-1, null, null]);
  expect(obstacle(given, { ...nothing, paths: new Set([path(1)]) })).toBe(path(2));
  expect(obstacle(given, { ...nothing, roots: new Set([0]) })).toBeUndefined();
});

test("inherited steps are counted until they are on screen or their error carries to the end", () => {
  const given = board([-1, null, null, null]);
  const unseen = (seen, at) => countUnseenProposals(given, { ...nothing, ...seen }, pageAt(given, at));
  expect(unseen({}, "run.result")).toBe(3);
  expect(unseen({ paths: new Set([path(1)]) }, path(2))).toBe(1);
  expect(unseen({ roots: new Set([0]) }, path(0))).toBe(0);
});

test.each([
  [board([null, null]), ["correct"]],
  [board([-1, null]), []],
  [booking({ "steps.0.subgoal": "s1", "steps.0.completes": true }), ["subgoal 2", "correct"]],
  [booking({ "steps.1.label": 0, "steps.0.subgoal": "s3", "steps.0.completes": true }), ["no subgoal"]],
])("the routine key names only what it would enter (%#)", (given, words) => {
  expect(routineWords(given, 1)).toEqual(words);
});

test("accepting an inherited label makes no mark", () => {
  expect(routineStep(board([-1, null]), 1, false)).toEqual([]);
});

test.each([
  [{}, "s1"],
  [{ "steps.0.subgoal": "s2", "steps.1.subgoal": "none" }, "s2"],
  [{ "steps.1.subgoal": "s2", "steps.1.completes": true }, "s3"],
  [{ "steps.1.subgoal": "s3", "steps.1.completes": true }, "none"],
])("after %o a routine step targets %s", (cells, subgoal) => {
  expect(routineSubgoal(booking(cells), 2)).toBe(subgoal);
});

test("the rest are correct touches no mark and no earlier step, and leaves no later step missing", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(1, 0, -1, null), { maxLength: 12 }), fc.nat(11), (labels, from) => {
      const changed = new Set(restCorrect(board(labels), from).map((change) => change.path));
      labels.forEach((value, step) => {
        if (value !== null || step < from) expect(changed.has(path(step))).toBe(false);
      });
      const after = board(labels.map((value, step) => (changed.has(path(step)) ? 1 : value)));
      expect(after.labels.slice(from).filter(({ label }) => label === null)).toEqual([]);
    }),
    { seed: 1 },
  );
});

test("the rail's line runs from a root to the last step that follows from it", () => {
  expect(threadsOf(board([-1, null, 0, -1, 1, -1]).labels)).toEqual([
    "start",
    "joins",
    "passes",
    "end",
    undefined,
    undefined,
  ]);
});

test.each([
  [
    "1 – 2,4",
    {
      value: [
        [0, 1],
        [3, 3],
      ],
    },
  ],
  ["3-1", { error: "3-1 runs backwards." }],
  ["9", { error: "The steps run from 1 to 4." }],
])("typed steps %s give %o", (text, parsed) => {
  expect(parseTyped({ type: "ranges" }, text, 4)).toEqual(parsed);
});
