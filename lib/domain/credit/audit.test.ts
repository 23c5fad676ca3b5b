import { describe, expect, test } from "vitest";
import { seededRandom } from "../random";
import { auditCredit } from "./audit";
import { benjaminiHochberg, dot, medianByGoal, unitRanks } from "./audit-statistics";
import references from "./fixtures/rank-references.json";

const statusOf = (effect) =>
  effect === null ? "unmeasured" : effect <= -0.5 ? "hurt" : effect >= 0.5 ? "helped" : "unresolved";
const forked = (goal, effects) => ({
  goal: String(goal),
  credit: effects.map((effect, step) => ({ step, effect, status: statusOf(effect) })),
});
const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const audit = async (runs, values, from = "labels") => (await auditCredit(runs, [{ from, values }]))[0];

/** One harmful step in each run. The others tie at 0, but for some noise. */
function planted(random, runCount, steps) {
  const pick = () => Math.floor(random() * steps);
  const noise = () => (random() < 0.3 ? Math.floor(random() * 3 - 1) / 8 : 0);
  const oneLow = (low) => times(steps, (step) => (step === low ? -1 : 1));
  const causes = times(runCount, pick);
  return {
    runs: causes.map((cause, at) =>
      forked(
        at,
        times(steps, (step) => (step === cause ? -0.9 : noise())),
      ),
    ),
    right: causes.map(oneLow),
    guessed: causes.map(() => oneLow(pick())),
    scores: causes.map(() => times(steps, random)),
  };
}

test.each(references.spearman)("Spearman's correlation matches SciPy: $id", ({ x, y, expected }) => {
  const [a, b] = [unitRanks(x), unitRanks(y)];
  expect(a && b && dot(a, b)).toEqual(expected === null ? null : expect.closeTo(expected, 10));
});

test.each(references.benjaminiHochberg)("adjusted p matches SciPy: $id", ({ p, expected }) => {
  expect(benjaminiHochberg(p)).toEqual(expected.map((each) => expect.closeTo(each, 10)));
});

describe.each([3, 8])("with %i steps a run and heavy ties", (steps) => {
  test("a planted cause is found in 20 runs, and its opposite is called reversed", async () => {
    const random = seededRandom(steps);
    for (let trial = 0; trial < 10; trial++) {
      const { runs, right } = planted(random, 20, steps);
      expect((await audit(runs, right)).verdict).toBe("supported");
      expect(
        (
          await audit(
            runs,
            right.map((run) => run.map((value) => -value)),
          )
        ).verdict,
      ).toBe("reversed");
    }
  });

  test.each(["guessed", "scores"])("random %s are supported at most 5% of the time", async (kind) => {
    const random = seededRandom(steps);
    let supported = 0;
    for (let trial = 0; trial < 100; trial++) {
      const made = planted(random, 20, steps);
      if ((await audit(made.runs, made[kind])).verdict === "supported") supported++;
    }
    expect(supported).toBeLessThanOrEqual(5);
  });
});

test("few runs or unresolved effects cannot tell, and only many show no better than chance", async () => {
  const random = seededRandom(2);
  const few = planted(random, 2, 4);
  expect(await audit(few.runs, few.right)).toMatchObject({
    verdict: "cannot-tell",
    correlation: { n: 2, low: null, reason: expect.stringContaining("6 goals") },
  });
  const { runs, scores } = planted(random, 200, 8);
  expect(await audit(runs, scores)).toMatchObject({
    verdict: "chance",
    says: expect.stringContaining("quality"),
  });
  const faint = runs.map(({ goal, credit }) =>
    forked(
      goal,
      credit.map(({ effect }) => effect / 10),
    ),
  );
  expect(await audit(faint, scores)).toMatchObject({
    verdict: "cannot-tell",
    says: expect.stringContaining("noise"),
  });
});

test("copies of one goal's run do not outvote the other goals", async () => {
  const runs = times(46, (at) => forked(at < 40 ? "copied" : at, [-1, 0, 0.2, 1]));
  const values = times(46, (at) => (at < 40 ? [1, 2, 3, 4] : [2, 4, 1, 3]));
  const { p, verdict, correlation } = await audit(runs, values, "scores");
  expect(p).toBeLessThan(0.01);
  expect([verdict, correlation]).toEqual(["cannot-tell", { value: 1, low: 0, high: 1, n: 46, clusters: 7 }]);
});

test("the interval covers the median where the runs of a goal are alike", async () => {
  const random = seededRandom(3);
  let covered = 0;
  for (let trial = 0; trial < 200; trial++) {
    const goals = times(10, () => random() - 0.5).map((own) => times(3, () => own + (random() - 0.5) / 4));
    const { low, high } = await medianByGoal(goals, random, () => {});
    if (low <= 0 && high >= 0) covered++;
  }
  expect(covered).toBeGreaterThanOrEqual(184);
});

test("what cannot be correlated is counted by its reason, and never taken as 0", async () => {
  const cases = [
    [
      [-1, null, 0.2, 1],
      [-1, 1, 0, 1],
    ],
    [
      [-1, null, 1],
      [-1, 0, 1],
    ],
    [
      [-1, 0, 1],
      [-1, null, 1],
    ],
    [[-1, 0, 1], undefined],
    [
      [0.3, 0.1 + 0.2, 0.3],
      [-1, 0, 1],
    ],
    [
      [-1, 0, 1],
      [1, 1, 1],
    ],
  ];
  const runs = cases.map(([effects], at) => forked(at, effects));
  const values = cases.map(([, given]) => given);
  const { correlation, leftOut } = await audit(runs, values);
  expect([correlation.value, correlation.n]).toEqual([1, 1]);
  expect(leftOut).toEqual({ fewMeasured: 1, noValues: 2, sameEffect: 1, sameValue: 1 });
  expect(await audit(runs.slice(1), values.slice(1))).toMatchObject({
    correlation: { value: null, reason: expect.any(String) },
    shuffled: null,
    adjustedP: null,
    verdict: "cannot-tell",
  });
});

test.each([
  ["labels", [1, 1, -1, 1, 0, null, -1], 0],
  ["scores", [0.9, 0.6, 0.4, 0.7, 0.5, null, 0.1], 0.5],
  ["scores", [3, 0.2, -2, 0.4, 0, null, -1], 0],
])("signs of %s %j are compared on resolved steps only", async (from, values, pivot) => {
  const { sign } = await audit([forked("a", [1, -1, -1, -1, 1, 1, 0.1])], [values], from);
  expect(sign).toMatchObject({ agreement: { value: 0.5, n: 4 }, alwaysGood: 0.25, chance: 0.375 });
  expect(sign).toMatchObject({ pivot, neutral: 1, missing: 1 });
});

test("one real signal among 51 is still found once p is adjusted, and long work pauses", async () => {
  const random = seededRandom(4);
  const { runs, right } = planted(random, 12, 5);
  const signals = [right, ...times(50, () => planted(random, 12, 5).scores)].map((values) => ({
    from: "scores",
    values,
  }));
  let pauses = 0;
  const [real, ...rest] = await auditCredit(runs, signals, async () => void pauses++);
  expect(real.adjustedP).toBeGreaterThan(real.p);
  expect(real.verdict).toBe("supported");
  expect(rest.filter(({ verdict }) => verdict === "supported")).toEqual([]);
  expect(pauses).toBeGreaterThan(10);
});
