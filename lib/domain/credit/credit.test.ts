import fc from "fast-check";
import { expect, test } from "vitest";
import { creditOf } from "./credit";
import { rolloutsOf, stepOf } from "./fixtures/rollouts";
import { targetsOf } from "./targets";
import { effectWords, statusWords } from "./words";

const same = (count, value) => Array(count).fill(value);

test("each alternative weighs the same, however many rollouts it has", () => {
  expect(stepOf([1, 1, 0, 1], [1], same(7, 0))).toMatchObject({
    promise: 0.75,
    effect: 0.25,
    branches: [
      { name: "factual", rollouts: 4, mean: 0.75 },
      { name: "a1", rollouts: 1, mean: 1 },
      { name: "a2", rollouts: 7, mean: 0 },
    ],
  });
});

test("a step that lacks either side is unmeasured, and a zero is unresolved", () => {
  const [alone, noFactual, zero] = [stepOf([1, 0]), stepOf([], [1]), stepOf(same(3, 1), same(3, 1))];
  expect(alone).toMatchObject({ promise: 0.5, effect: null, interval: null, status: "unmeasured" });
  expect(noFactual).toMatchObject({ promise: null, effect: null, interval: null, status: "unmeasured" });
  expect(zero.effect).toBe(0);
  expect([alone, noFactual, zero].map(statusWords)).toEqual([
    "Unmeasured: no alternative",
    "Unmeasured: no rollout of the recorded action",
    "Unresolved at 6 rollouts",
  ]);
});

test.each([
  [1, 0],
  [1, -1],
  [0.7, 0.3],
  [1e9, 5],
])("%d against %d takes three rollouts each to resolve", (better, worse) => {
  const statuses = (a, b) => [1, 2, 3, 4, 5].map((count) => stepOf(same(count, a), same(count, b)).status);
  expect(statuses(better, worse)).toEqual([...same(2, "unresolved"), ...same(3, "helped")]);
  expect(statuses(worse, better)).toEqual([...same(2, "unresolved"), ...same(3, "hurt")]);
});

test("with many rollouts it is the published score interval, widened by the correction", () => {
  // Newcombe (1998), table II, method 6: 56/70 against 48/80 gives 0.0533 to 0.3377.
  const [low, high] = stepOf([...same(56, 1), ...same(14, 0)], [...same(48, 1), ...same(32, 0)]).interval!;
  const correction = (1 / 70 + 1 / 80) / 4;
  expect(low + correction).toBeCloseTo(0.0533, 3);
  expect(high - correction).toBeCloseTo(0.3377, 3);
});

test("rounding dust is no difference, and a small real one is", () => {
  for (const step of [
    stepOf(same(9, 0.1 + 0.2), same(9, 0.3)),
    stepOf(same(9, 0.1 + 0.2 - 0.3), same(9, 0)),
  ]) {
    expect(step).toMatchObject({ effect: 0, status: "unresolved" });
    expect(step.interval![1]).toBeGreaterThan(0.25);
  }
  expect(stepOf([0.1, 0.2, 0.3], [0.2], [0.15, 0.25]).effect).toBe(0);
  const small = stepOf([3e-6, 3.1e-6, 2.9e-6, 3e-6], [1e-6, 1.1e-6, 0.9e-6, 1e-6]);
  expect([small.status, effectWords(small.effect!), effectWords(0)]).toEqual([
    "helped",
    "+0.0000020",
    "0.00",
  ]);
});

test("returns that never differ take their scale from the rest of the run", () => {
  const flat = rolloutsOf([same(4, 0), same(4, 0)]);
  const [wide] = creditOf([...flat, { step: 1, branch: "factual", return: 100 }]);
  expect(wide!.interval![1]).toBeCloseTo(100 * creditOf(flat)[0]!.interval![1]);
});

const designs = (value) =>
  fc.array(fc.array(value, { minLength: 1, maxLength: 8 }), { minLength: 2, maxLength: 5 });
const fraction = fc.integer({ min: 0, max: 100 }).map((each) => each / 100);
const anyDesign = fc.oneof(
  designs(fc.constantFrom(0, 1)),
  designs(fraction),
  designs(fc.constantFrom(-3, 7.5)),
  designs(fc.double({ min: -1e15, max: 1e15, noNaN: true })),
);
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 400 });

test("the interval has width, holds the effect, and stays possible", () =>
  check(anyDesign, (branches) => {
    const { effect, interval, status } = stepOf(...branches);
    const [low, high] = interval!;
    expect(low <= effect! && effect! <= high && low < high && Number.isFinite(high - low)).toBe(true);
    expect(status).toBe(low > 0 ? "helped" : high < 0 ? "hurt" : "unresolved");
    if (branches.flat().every((value) => value >= 0 && value <= 1)) expect(low >= -1 && high <= 1).toBe(true);
  }));

test("the order of the rollouts changes no digit", () =>
  check(anyDesign, anyDesign, (first, second) => {
    const rollouts = [...rolloutsOf(first, 10), ...rolloutsOf(second, 2)];
    expect(creditOf(rollouts.toReversed())).toEqual(creditOf(rollouts));
    expect(creditOf(rollouts).map(({ step }) => step)).toEqual([2, 10]);
  }));

test("turning the returns over, or swapping two branches, mirrors the interval", () =>
  check(fc.oneof(designs(fc.constantFrom(0, 1)), designs(fraction)), (branches) => {
    const mirrored = ({ interval: [low, high] }) => [expect.closeTo(-high, 6), expect.closeTo(-low, 6)];
    const turned = branches.map((own) => own.map((value) => 1 - value));
    expect(stepOf(...turned).interval).toEqual(mirrored(stepOf(...branches)));
    expect(stepOf(branches[1], branches[0]).interval).toEqual(mirrored(stepOf(branches[0], branches[1])));
  }));

test("the returns' unit changes no status", () =>
  check(designs(fraction), (branches) => {
    const rescaled = branches.map((own) => own.map((value) => value * 250 - 40));
    expect(stepOf(...rescaled).status).toBe(stepOf(...branches).status);
  }));

test("progress and advantage use only promises that were measured, in a row", () => {
  const promises = { 0: 0.5, 1: 0.75, 2: 0.25, 3: 1, 5: 0.5, 7: 1 };
  const credit = creditOf([
    ...Object.entries(promises).flatMap(([step, value]) => rolloutsOf([[value]], Number(step))),
    ...rolloutsOf([[], [1]], 6),
  ]);
  const column = (lambda, key) => targetsOf(credit, lambda).map((own) => own[key]);
  expect(column(0.5, "progress")).toEqual([null, 0.25, -0.5, 0.75, null, null, null]);
  // 0.25 − 0.5 × 0.5 + 0.25 × 0.75, and so on.
  expect(column(0.5, "advantage")).toEqual([null, 0.1875, -0.125, 0.75, null, null, null]);
  expect(column(0.5, "target")).toEqual([0.59375, 0.6875, 0.625, 1, 0.5, null, 1]);
  expect(column(0.5, "horizon")).toEqual([4, 3, 2, 1, 1, 0, 1]);
  expect(column(0, "advantage")).toEqual(column(0, "progress"));
  expect(column(1, "advantage").slice(1, 4)).toEqual([0.5, 0.25, 0.75]);
});
