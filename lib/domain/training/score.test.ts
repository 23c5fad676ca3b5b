import { expect, test } from "vitest";
import { failsChecks, lastGoodCheck, meetsBar, scoreOf } from "./score";

const share = (differing, compared) => ({ differing, compared });
const labelled = (differing, compared = 10) => ({
  steps: share(differing, compared),
  labels: share(differing, compared),
  task: share(0, 0),
});
const checks = (...wrong) =>
  wrong.map((differing, index) => ({ tally: labelled(differing), at: new Date(index) }));
const rules = { checkWindow: 3, checkBarPercent: 80 };

test("easy fields cannot dilute wrong labels, nor right labels hide wrong fields", () => {
  expect(scoreOf([{ steps: share(4, 60), labels: share(4, 10), task: share(0, 10) }])).toEqual(share(4, 10));
  expect(scoreOf([{ steps: share(9, 60), labels: share(0, 10), task: share(5, 10) }])).toEqual(share(14, 70));
});

test.each([
  [2, 10, 80, true],
  [21, 100, 80, false],
  [1, 1000, 99.9, true],
  [0, 5, 100, true],
])("%i wrong of %i against a bar of %d: %s", (differing, compared, bar, meets) => {
  expect(meetsBar([labelled(differing, compared)], bar)).toBe(meets);
});

test.each([
  [[10, 10], false],
  [[2, 2, 2], false],
  [[2, 2, 3], true],
  [[10, 0, 0, 6], false],
  [[0, 0, 0, 0, 7], true],
])("checks with %j wrong of 10 pause: %s", (wrong, pauses) => {
  expect(failsChecks(checks(...wrong), rules)).toBe(pauses);
});

test.each([
  [[0, 0, 5, 0, 5], 1],
  [[0, 5, 5, 5, 5], 0],
  [[5, 0, 5], null],
  [[9, 0, 0, 0], 3],
  [[], null],
])("after checks with %j wrong, doubt starts at check %s", (wrong, index) => {
  expect(lastGoodCheck(checks(...wrong), rules)).toEqual(index === null ? null : new Date(index));
});
