import { describe, expect, test } from "vitest";
import { seededRandom } from "../random";
import { bestOfN } from "./best-of-n";
import { compareSignals } from "./compare";
import { COMPARED, FIGURES, LABELS, PICKS } from "./figures";
import { answers, goldRuns, judgedRuns } from "./fixtures/judged-runs";
import references from "./fixtures/score-references.json";
import { sharedErrorSteps, stepsInCell } from "./list-steps";
import type { Answers, Label } from "./prediction";
import { bestOfNSchema, comparisonSchema, scorecardSchema } from "./report";
import { baselineOf, byPolicy, scoreSignal } from "./scorecard";
import { sharedErrors } from "./shared-errors";

const near = (value: number | null): unknown => (value === null ? null : expect.closeTo(value, 10));
const scored = (scores: (number | null)[]): Answers =>
  answers(
    scores.map(() => null),
    { scores },
  );
const FAILED = answers([null, null], { failed: true });

describe("scikit-learn's values", () => {
  test.each(references.binaryScores)("AUROC and Brier score: $id", ({ labels, scores, expected }) => {
    const runs = goldRuns(...labels.map((label) => answers([label ? 1 : -1])));
    const { auroc, brier } = scoreSignal(
      runs,
      scores.map((score) => scored([score])),
    );
    expect([auroc.value, brier.value]).toEqual([near(expected.auroc), near(expected.brier)]);
  });

  test.each(references.macroF1)("macro-F1: $id", ({ gold, predicted, expected }) => {
    const { macroF1 } = scoreSignal(goldRuns(answers(gold as Label[])), [answers(predicted as Label[])]);
    expect(macroF1.value).toEqual(near(expected));
  });
});

describe("a scorecard", () => {
  test("counts missing and failed records as wrong, but as a match for a clean run under the published rule", () => {
    const clean = answers([1, 0], { outcome: 1 });
    const runs = goldRuns(
      clean,
      clean,
      clean,
      clean,
      answers([1, -1]),
      answers([-1, null]),
      answers([null, null]),
    );
    const said = [
      undefined,
      FAILED,
      answers([1, null]),
      answers([1, -1], { outcome: 1 }),
      FAILED,
      answers([-1, 1]),
      clean,
    ];
    expect(scoreSignal(runs, said)).toMatchObject({
      runs: 7,
      missingRuns: 1,
      failedRuns: 2,
      stepAccuracy: { count: 3, n: 11 },
      firstErrorAccuracy: { count: 4, n: 6 },
      strictFirstErrorAccuracy: { count: 1, n: 6 },
      allStepsExact: { count: 1, n: 6 },
      errorRunAccuracy: { count: 1, n: 2 },
      cleanRunAccuracy: { count: 3, n: 4 },
      processBenchF1: { value: near(0.6) },
      kappa: { value: near(0.6), n: 4 },
      explorationPunished: { count: 1, n: 4 },
      outcomeAccuracy: { count: 1, n: 4 },
      confusion: [
        [1, 0, 0, 1],
        [1, 0, 0, 3],
        [0, 0, 2, 3],
      ],
    });
    expect(scoreSignal(runs.slice(0, 1), [FAILED]).stepAccuracy.value).toBe(0);
  });

  test("takes the decisive step as named, or else the first error, and compares integers", () => {
    const gold = answers([], { mistakeStep: 1, mistakeAgent: "Planner" });
    const said = [
      answers([], { mistakeStep: 12, mistakeAgent: "planner (thought)" }),
      answers([1, -1], { mistakeAgent: "Plan" }),
      answers([1, -1], { mistakeStep: 2 }),
      undefined,
    ];
    expect(scoreSignal(goldRuns(gold, gold, gold, gold), said)).toMatchObject({
      agentAccuracy: { count: 1, n: 4 },
      mistakeStepAccuracy: { count: 1, n: 4 },
      mistakeStepWithinOne: { count: 2, n: 4 },
    });
  });

  test("leaves undefined, with the reason, what a signal cannot have", () => {
    const runs = goldRuns(answers([1, -1]), answers([1, 0]));
    const none = (reason: RegExp): object => ({ value: null, reason: expect.stringMatching(reason) });
    expect(scoreSignal(runs, [scored([3, -2]), FAILED])).toMatchObject({
      stepAccuracy: none(/no step labels/),
      firstErrorAccuracy: none(/no step labels/),
      auroc: { value: 1, n: 2 },
      brier: none(/outside 0 to 1/),
      calibration: { bins: [], reason: expect.stringMatching(/outside 0 to 1/) },
    });
    expect(baselineOf(runs)).toMatchObject({
      stepAccuracy: { value: 0.5 },
      kappa: { value: 0 },
      auroc: none(/no scores/),
    });
    const empty = scorecardSchema.parse(scoreSignal([], []));
    for (const name of FIGURES) expect(empty[name], name).toMatchObject(none(/./));
  });

  test.each(LABELS)("gives a judge that says %i throughout a kappa of exactly 0", (label) => {
    const { runs } = judgedRuns(12, seededRandom(5));
    const said = runs.map(({ gold }, run) => (run === 0 ? FAILED : answers(gold.labels.map(() => label))));
    expect(scoreSignal(runs, said).kappa).toMatchObject({ value: 0, low: 0, high: 0 });
    expect(baselineOf(runs).kappa).toMatchObject({ value: 0, low: 0, high: 0 });
    said[1]!.labels[0] = label === 1 ? 0 : 1;
    const { low, high } = scoreSignal(runs, said).kappa;
    expect(high).toBeGreaterThan(low!);
  });

  test("bins scores by tenths, with 1 in the last", () => {
    const runs = goldRuns(answers([1, 0, null]), answers([1, -1, 1]));
    const { bins } = scoreSignal(runs, [scored([1, 0.9, 0.5]), scored([0.3, 0, null])]).calibration;
    expect(bins).toMatchObject([
      { from: 0, observed: { count: 0, n: 1 } },
      { from: 0.3, observed: { count: 1, n: 1 } },
      { from: 0.9, to: 1, meanScore: near(0.95), observed: { count: 1, n: 2 } },
    ]);
  });

  test("gives a perfect signal intervals that are not points", () => {
    const { runs } = judgedRuns(20, seededRandom(1));
    const perfect = runs.map(({ gold }) => ({
      ...gold,
      scores: gold.labels.map((label) => Number(label === 1)),
    }));
    const card = scoreSignal(runs, perfect);
    const { differences } = compareSignals(runs, perfect, perfect);
    for (const name of COMPARED.filter((name) => !/agent|mistake/.test(name))) {
      expect(card[name].value, name).toBe(name === "brier" ? 0 : 1);
      expect(card[name].high! - card[name].low!, name).toBeGreaterThan(0.1);
      expect(differences[name], name).toMatchObject({ value: 0, excludesZero: false });
      expect(differences[name].high, name).toBeGreaterThan(0.1);
    }
  });
});

test("a difference on a handful of runs does not exclude 0, and one on many does", () => {
  const runs = goldRuns(...Array.from({ length: 50 }, () => answers([1])));
  const wrongOn = (count: number): Answers[] => runs.map((_, run) => answers([run < count ? -1 : 1]));
  const excludes = (count: number): boolean =>
    compareSignals(runs, wrongOn(0), wrongOn(count)).differences.stepAccuracy.excludesZero;
  expect([1, 3, 10, 50].map(excludes)).toEqual([false, false, true, true]);
});

test("shared errors stand beside what independent ones would give", () => {
  const runs = goldRuns(answers([1, 1]), answers([1, 1]));
  const signals = [
    [answers([-1, 0]), answers([1, 1])],
    [answers([-1, -1]), answers([1, 1])],
    [answers([-1, null]), answers([1, 1])],
    [scored([0, 0]), scored([0, 0])],
  ];
  expect(sharedErrors(runs, signals)).toMatchObject({
    signals: 3,
    all: { observed: { count: 2, n: 4 }, independent: 1 / 8 },
    most: { observed: { count: 2 }, independent: 1 / 2 },
    sameLabel: { observed: { count: 1 }, independent: 1 / 32 },
  });
  expect(sharedErrorSteps(runs, signals, "sameLabel")).toEqual([{ run: 0, step: 0 }]);
  expect(sharedErrors(runs, signals.slice(2)).all.observed.value).toBeNull();
});

describe("best of N", () => {
  const runs = [
    ...([1, -1, -1] as const).map((outcome) => ({ goal: "g", policy: "p", gold: answers([], { outcome }) })),
    ...goldRuns(answers([], { outcome: 1 })),
  ];
  const picks = (...said: (Answers | undefined)[]): unknown[] =>
    PICKS.map((rule) => bestOfN(runs, said)[rule].value);

  test("ranks by the minimum, mean, product and last score", () => {
    expect(picks(scored([0.6, 0.6]), scored([1, 0.5]), undefined)).toEqual([1, 0, 0, 1]);
    expect(picks(scored([0.5]), scored([0.6, 0.6]), undefined)).toEqual([0, 0, 1, 0]);
    expect(picks(scored([-1]), scored([-2, -3]), FAILED)).toEqual([1, 1, null, 1]);
    expect(picks(scored(Array(2000).fill(0.6)), scored(Array(2000).fill(0.5)))).toEqual([1, 1, 1, 1]);
    expect(bestOfN(runs, [])).toMatchObject({
      goals: 1,
      runs: 3,
      random: { value: 1 / 3 },
      perfect: { value: 1 },
    });
  });

  test("shares the credit of a tie, and takes labels where there are no scores", () => {
    expect(picks(scored([0.1, 0.2, 0.3]), scored([0.3, 0.2, 0.1]))).toEqual([0.5, 0.5, 0.5, 1]);
    expect(picks(answers([-1, 1]), answers([0, -1]), undefined)).toEqual([0.5, 1, 0.5, 1]);
    expect(picks(FAILED, FAILED, FAILED)).toEqual(Array(4).fill(1 / 3));
  });
});

test("on any runs, the reports agree with each other, whatever the order", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const random = seededRandom(seed);
    const { runs, a: whole, b } = judgedRuns(seed === 10 ? 400 : seed, random, 1 + (seed % 4));
    const a = whole.map((each) => (random() < 0.1 ? undefined : each));
    const card = scorecardSchema.parse(scoreSignal(runs, a));
    const order = runs.map((_, run) => run).sort((x, y) => (x % 3) - (y % 3) || y - x);
    const reordered = scoreSignal(
      order.map((run) => runs[run]!),
      order.map((run) => a[run]),
    );
    for (const name of FIGURES) {
      const { value, low, high, reason, clusters } = card[name];
      expect(reordered[name], name).toMatchObject({ value: near(value), clusters });
      if (low === null) expect(reason, name).toBeTruthy();
      else expect(low <= value! && value! <= high! && low < high! && high! <= 1, name).toBe(true);
    }
    expect(
      LABELS.map((gold) => [...LABELS, null].map((said) => stepsInCell(runs, a, gold, said).length)),
    ).toEqual(card.confusion);
    expect(byPolicy(runs, a).reduce((sum, row) => sum + row.stepAccuracy.count!, 0)).toBe(
      card.stepAccuracy.count,
    );

    const { differences, steps } = comparisonSchema.parse(compareSignals(runs, a, b));
    expect(steps.both + steps.onlyA).toBe(card.stepAccuracy.count);
    expect(differences.stepAccuracy.value).toEqual(near((steps.onlyA - steps.onlyB) / card.stepAccuracy.n));
    expect(sharedErrors(runs, [a, b]).all.observed.count).toBe(steps.neither);
    const best = bestOfNSchema.parse(bestOfN(runs, a));
    for (const rule of PICKS) expect(best[rule].value).toBeLessThanOrEqual(best.perfect.value!);
  }
});

test("intervals from 40 goals hold the truth in 92 to 98 of 100 gold sets", () => {
  const random = seededRandom(7);
  const names = [
    "stepAccuracy",
    "firstErrorAccuracy",
    "processBenchF1",
    "macroF1",
    "kappa",
    "auroc",
    "brier",
  ] as const;
  const figuresOf = ({ runs, a, b }: ReturnType<typeof judgedRuns>) => {
    const [card, { differences }] = [scoreSignal(runs, a), compareSignals(runs, a, b)];
    return [...names.map((name) => card[name]), ...names.map((name) => differences[name])];
  };
  const truth = figuresOf(judgedRuns(5000, random));
  const sets = Array.from({ length: 120 }, () => figuresOf(judgedRuns(40, random)));
  const coverage = truth.map(
    ({ value }, at) =>
      sets.filter((set) => set[at]!.low! <= value! && value! <= set[at]!.high!).length / sets.length,
  );
  // With 120 sets, one figure's coverage is known only to about 4 points either way.
  expect(Math.min(...coverage)).toBeGreaterThanOrEqual(0.9);
  const mean = coverage.reduce((sum, each) => sum + each) / coverage.length;
  expect(mean).toBeGreaterThanOrEqual(0.92);
  expect(mean).toBeLessThanOrEqual(0.98);
});
