import { expect, test } from "vitest";
import { seededRandom } from "../random";
import { meanOf, sum } from "../sums";
import { stepOf } from "./fixtures/rollouts";

// docs/credit.md quotes these figures.

const upTo = (most) => Array.from({ length: most }, (_, at) => at + 1);
const RATES = [0.02, 0.05, ...upTo(9).map((tenths) => tenths / 10), 0.95, 0.98];
const UNEQUAL = [
  [1, 2],
  [1, 8],
  [2, 5],
  [3, 4],
  [1, 1, 8],
  [1, 3, 6],
  [1, 2, 3, 4],
];
const ALTERNATIVES = [
  ...upTo(8).flatMap((size) => upTo(4).map((count) => Array(count).fill(size))),
  ...UNEQUAL,
];

const binomial = (size, rate) =>
  upTo(size).reduce(
    (odds) => [...odds, 0].map((own, at) => own * (1 - rate) + (odds[at - 1] ?? 0) * rate),
    [1],
  );
const returnsOf = (wins, size) => upTo(size).map((at) => (at <= wins ? 1 : 0));

/** Every count of wins that the branches can have. Those of equal branches are grouped by their total. */
function outcomesOf(sizes) {
  const all = sizes.reduce(
    (sofar, size) => sofar.flatMap((wins) => [0, ...upTo(size)].map((own) => [...wins, own])),
    [[]],
  );
  const equal = new Set(sizes).size === 1;
  const groups = new Map();
  for (const wins of all) groups.set(equal ? sum(wins) : wins.join(), wins);
  const chances = (rates) => {
    const odds = sizes.map((size, at) => binomial(size, rates[at]));
    const totals = new Map([...groups.keys()].map((key) => [key, 0]));
    for (const wins of all) {
      const key = equal ? sum(wins) : wins.join();
      totals.set(key, totals.get(key)! + wins.reduce((chance, own, at) => chance * odds[at][own], 1));
    }
    return [...totals.values()];
  };
  return {
    branches: [...groups.values()].map((wins) => wins.map((own, at) => returnsOf(own, sizes[at]))),
    chances,
  };
}

test("with returns of 0 and 1, by every outcome of every small design", () => {
  const cases: { count: number; byDefault: boolean; zero: boolean; covered: number }[] = [];
  for (const sizes of ALTERNATIVES) {
    const { branches, chances } = outcomesOf(sizes);
    // The alternatives are alike, or take turns at being as far above and below a rate as they can.
    const truths = RATES.flatMap((rate) => {
      const apart = Math.min(rate, 1 - rate);
      const alike = sizes.map(() => rate);
      const unlike = [1, -1].map((sign) => sizes.map((_, at) => rate + sign * (-1) ** at * apart));
      return [alike, ...(sizes.length > 1 ? unlike : [])].map((rates) => ({
        mean: meanOf(rates),
        odds: chances(rates),
      }));
    });
    for (const count of upTo(8)) {
      const intervals = [0, ...upTo(count)].map((wins) =>
        branches.map((others) => stepOf(returnsOf(wins, count), ...others).interval!),
      );
      for (const { mean, odds } of truths)
        for (const rate of [mean, ...RATES.filter((other) => Math.abs(other - mean) > 1e-9)]) {
          let covered = 0;
          binomial(count, rate).forEach((chance, wins) =>
            intervals[wins]!.forEach(([low, high], at) => {
              if (low <= rate - mean && rate - mean <= high) covered += chance * odds[at]!;
            }),
          );
          cases.push({
            count,
            byDefault: count === 8 && sizes.every((size) => size === 4),
            zero: rate === mean,
            covered,
          });
        }
    }
  }
  const worst = (among) => 100 * among.reduce((least, { covered }) => Math.min(least, covered), 1);
  const zeros = cases.filter(({ zero }) => zero);
  expect([ALTERNATIVES.length * 8, cases.length]).toEqual([312, 138_312]);
  expect(worst(zeros.filter(({ count }) => count >= 3))).toBeGreaterThan(95.2);
  expect(worst(cases.filter(({ byDefault }) => byDefault))).toBeGreaterThan(96);
  expect(100 - worst(zeros)).toBeCloseTo(5.6, 1);
  expect(worst(cases)).toBeCloseTo(89.8, 1);
  expect(100 * meanOf(cases.map(({ covered }) => covered))).toBeCloseTo(98.9, 1);
  expect((100 * cases.filter(({ covered }) => covered < 0.95).length) / cases.length).toBeCloseTo(0.5, 1);
});

const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
const thirds = (tilt) => (random) => Math.floor(3 * random() ** tilt) / 2;
const timed = (rate) => (random) => (random() < rate ? 1 : 0) - 0.1 * random();

/** The factual returns, the alternatives', and the true effect. */
const WORLDS = {
  uniform: [(random) => random(), (random) => random(), 0],
  large: [(random) => 300 * normal(random) - 5000, (random) => 300 * normal(random) - 5200, 200],
  unequalSpread: [(random) => 10 * normal(random), normal, 0],
  skewed: [(random) => -Math.log(1 - random()), (random) => -Math.log(1 - random()), 0],
  partialCredit: [thirds(1), thirds(1), 0],
  partialCreditApart: [thirds(0.5), thirds(1), 2 / 9],
  lessACost: [timed(0.8), timed(0.8), 0],
  lessACostApart: [timed(0.8), timed(0.3), 0.5],
} as const;
const DESIGNS = [
  [1, 1],
  [2, 2],
  [3, 3],
  [1, 3, 3],
  [3, 3, 3, 3, 3],
  [8, 4, 4, 4, 4],
  [8, 1, 2],
  [30, 30],
];

test.each(Object.entries(WORLDS))("with other returns, by simulation: %s", (_, [factual, other, effect]) => {
  const random = seededRandom(1);
  const TRIALS = 1000;
  const coverage = DESIGNS.map((sizes) => {
    const covering = upTo(TRIALS).filter(() => {
      const [low, high] = stepOf(
        ...sizes.map((size, at) => upTo(size).map(() => (at ? other : factual)(random))),
      ).interval!;
      return low <= effect && effect <= high;
    });
    return covering.length / TRIALS;
  });
  // 95% less three standard errors of the simulation. Two rollouts a side can fall a little short of that.
  expect(Math.min(...coverage.slice(2))).toBeGreaterThanOrEqual(0.93);
  expect(Math.min(...coverage)).toBeGreaterThanOrEqual(0.92);
  // With 30 rollouts a side it is no wider than it must be.
  expect(coverage.at(-1)).toBeLessThanOrEqual(0.97);
});
