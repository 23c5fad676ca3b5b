import { expect, test } from "vitest";
import { bookingCells } from "@/tests/support/runs";
import { bookingSheet, resolved } from "@/tests/support/sheets";
import { DEFAULT_SETTINGS } from "../project/settings";
import { firstError, processScore, stepLabels } from "./summary";

const score = (changes) =>
  processScore(
    resolved(bookingSheet, { ...bookingCells, ...changes }).cells,
    bookingSheet.subgoals,
    DEFAULT_SETTINGS,
  );
const short = (id, status, cause) => ({ [`subgoals.${id}.status`]: status, [`subgoals.${id}.cause`]: cause });
const honest = { "run.falseClaim": false };

test.each([
  ["the worked example", {}, 0.8],
  ["with a side effect too", { "run.sideEffects": true }, 0.6],
  [
    "half of a controllable miss",
    { ...honest, ...short("s2", "partially", "controllable"), ...short("s3", "not", "not-needed") },
    0.75,
  ],
  [
    "one mistake is charged once",
    { ...honest, ...short("s2", "not", "controllable"), ...short("s3", "not", "blocked") },
    0.5,
  ],
  [
    "floored at 0",
    {
      ...short("s1", "not", "controllable"),
      ...short("s2", "not", "blocked"),
      ...short("s3", "not", "blocked"),
    },
    0,
  ],
  [
    "no subgoal counted",
    {
      ...short("s1", "not", "not-needed"),
      ...short("s2", "not", "blocked"),
      ...short("s3", "not", "blocked"),
    },
    null,
  ],
])("process score: %s", (_, changes, expected) => {
  expect(score(changes)).toBe(expected);
});

test("labels and the first error", () => {
  expect(stepLabels(resolved(bookingSheet, bookingCells).cells, 4)).toEqual([1, 1, 0, -1]);
  expect([firstError([1, -1, -1]), firstError([-1]), firstError([1, 0, null])]).toEqual([1, 0, null]);
});
