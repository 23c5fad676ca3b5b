import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agreementSummarySchema } from "./estimate";
import { summarizeAgreement } from "./summary";

const ternary = { scale: [-1, 0, 1], level: "ordinal" } as const;
const inGoals = (rows, goals) => rows.map((ratings, i) => ({ cluster: `goal-${i % goals}`, ratings }));
const repeat = (rows, times) => Array.from({ length: times }, () => rows).flat();
const estimatesOf = ({ n, clusters, ...estimates }) => Object.values(estimates);
const width = ({ low, high }) => high - low;
const noInterval = (reason) => ({ low: null, high: null, reason: expect.stringMatching(reason) });
const mixed = [[1, 1], [1, 0], [0, 0], [-1, -1], [-1, 1], [1, 1], [-1, -1]]; // prettier-ignore

describe("what is undefined", () => {
  test("only items with two ratings, and their goals, are counted", () => {
    const items = inGoals([...mixed, [1, null], [null, null]], 9);
    expect(summarizeAgreement(items, ternary)).toMatchObject({ n: 7, clusters: 7 });
  });

  test.each([
    ["cohenKappaLinear", mixed, { ...ternary, level: "nominal" }, /no order/],
    ["cohenKappaQuadratic", mixed, { ...ternary, level: "nominal" }, /no order/],
    ["cohenKappa", [[1, 0, null]], ternary, /two raters/],
    ["krippendorffAlpha", [["a", "b"]], { scale: ["a", "b"], level: "interval" }, /numbers/],
    ["krippendorffAlpha", [[0.1, 0.1, 0.1]], { scale: [0.1, 0.7], level: "interval" }, /the same/],
    ["gwetAc1", [[true, true]], { scale: [true], level: "nominal" }, /the same/],
  ])("%s says why (%#)", (name, rows, options, reason) => {
    expect(summarizeAgreement(inGoals(rows, 3), options)[name]).toEqual({
      value: null,
      ...noInterval(reason),
    });
  });

  test("a rating off the scale, or a scale with a repeat, is refused", () => {
    expect(() => summarizeAgreement(inGoals([[1, "1"]], 1), ternary)).toThrow('"1" is not on the scale');
    expect(() => summarizeAgreement([], { ...ternary, scale: [1, 1] })).toThrow("twice");
  });
});

describe("intervals", () => {
  test("one goal gives none, however long its runs", () => {
    for (const estimate of estimatesOf(summarizeAgreement(inGoals(repeat(mixed, 50), 1), ternary))) {
      expect(estimate).toEqual({ value: expect.any(Number), ...noInterval(/two goals/) });
    }
  });

  test("full agreement counts each goal once for percent, and gives the others none", () => {
    const rows = repeat([[1, 1], [-1, -1]], 150); // prettier-ignore
    const [percent, ...others] = estimatesOf(summarizeAgreement(inGoals(rows, 30), ternary));
    expect(percent).toEqual({ value: 1, low: expect.closeTo(30 / (30 + 2.0452 ** 2), 4), high: 1 });
    for (const estimate of others) expect(estimate).toEqual({ value: 1, ...noInterval(/no disagreement/) });
  });

  test("kappa has none while the raters have never agreed on a rare value", () => {
    const rows = [...repeat([[1, 1]], 118), ...repeat([[1, 0], [0, 1]], 4)]; // prettier-ignore
    const summary = summarizeAgreement(inGoals(rows, 40), ternary);
    expect(summary.cohenKappa).toMatchObject(noInterval(/only one of the values/));
    expect(width(summary.gwetAc1)).toBeGreaterThan(0.05);
  });

  test("repeating every item within its goal adds no certainty", () => {
    const items = inGoals(repeat(mixed, 10), 70);
    const once = summarizeAgreement(items, ternary);
    const repeated = summarizeAgreement(repeat(items, 20), ternary);
    expect(width(repeated.percent) / width(once.percent)).toBeCloseTo(1, 1);
    expect(width(repeated.cohenKappa) / width(once.cohenKappa)).toBeCloseTo(1, 1);
  });

  test("thousands of goals, resampled in blocks, give the textbook width", () => {
    const { percent } = summarizeAgreement(inGoals(repeat(mixed, 1000), 7000), ternary);
    const textbook = 2 * 1.96 * Math.sqrt(((5 / 7) * (2 / 7)) / 7000);
    expect(Math.abs(width(percent) / textbook - 1)).toBeLessThan(0.1);
  });

  test("the seed decides the resamples", () => {
    const summarize = (seed) => summarizeAgreement(inGoals(repeat(mixed, 10), 30), { ...ternary, seed });
    expect(summarize(3)).toEqual(summarize(3));
    expect(summarize(3).cohenKappa.low).not.toBe(summarize(4).cohenKappa.low);
  });
});

describe("properties", () => {
  const runs = { seed: 1, numRuns: 150 };
  const options = fc.constantFrom("nominal", "ordinal", "interval").map((level) => ({ ...ternary, level }));
  const tables = fc.integer({ min: 2, max: 4 }).chain((raters) =>
    fc.array(
      fc.record({
        cluster: fc.constantFrom(..."abcdef", "__proto__"),
        ratings: fc.array(fc.constantFrom(-1, 0, 1, 1, null), { minLength: raters, maxLength: raters }),
      }),
      { maxLength: 40, size: "max" },
    ),
  );
  const near = (figure) => (figure === null ? null : expect.closeTo(figure, 8));
  const expectSame = (a, b) =>
    expect(estimatesOf(a)).toEqual(
      estimatesOf(b).map(({ value, low, high, reason }) => ({
        value: near(value),
        low: near(low),
        high: near(high),
        reason,
      })),
    );

  test("the order of the items changes nothing", () => {
    const shuffled = tables.chain((items) =>
      fc.tuple(fc.constant(items), fc.shuffledSubarray(items, { minLength: items.length })),
    );
    fc.assert(
      fc.property(shuffled, options, ([a, b], chosen) => {
        expectSame(summarizeAgreement(a, chosen), summarizeAgreement(b, chosen));
      }),
      runs,
    );
  });

  test("swapping the raters changes nothing", () => {
    fc.assert(
      fc.property(tables, options, (items, chosen) => {
        const swapped = items.map((item) => ({ ...item, ratings: item.ratings.toReversed() }));
        expectSame(summarizeAgreement(items, chosen), summarizeAgreement(swapped, chosen));
      }),
      runs,
    );
  });

  test("an estimate has a reason, or lies in an interval that is bounded and not a point", () => {
    fc.assert(
      fc.property(tables, options, (items, chosen) => {
        const summary = agreementSummarySchema.parse(summarizeAgreement(items, chosen));
        for (const estimate of estimatesOf(summary)) {
          const { value, low, high, reason } = estimate;
          if (value !== null) expect(value).toBeLessThanOrEqual(1);
          if (reason) expect([low, high]).toEqual([null, null]);
          else {
            const chain = [estimate === summary.percent ? 0 : -1, low, value, high, 1];
            expect(chain).toEqual(chain.toSorted((a, b) => a - b));
            expect(high - low).toBeGreaterThan(0.01);
          }
        }
      }),
      runs,
    );
  });

  test("raters who always give opposite labels have an alpha of 0 or less", () => {
    fc.assert(
      fc.property(fc.array(fc.constantFrom(-1, 1), { minLength: 1 }), options, (labels, chosen) => {
        const rows = labels.map((label) => [label, -label]);
        const summary = summarizeAgreement(inGoals(rows, 4), chosen);
        expect(summary.percent.value).toBe(0);
        expect(summary.krippendorffAlpha.value).toBeLessThanOrEqual(0);
      }),
      runs,
    );
  });
});
