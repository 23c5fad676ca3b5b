import { describe, expect, test } from "vitest";
import reference from "./fixtures/reference-values.json";
import { summarizeAgreement } from "./summary";
import { wilsonInterval } from "./wilson";

const alphaLevels = { alphaNominal: "nominal", alphaOrdinal: "ordinal", alphaInterval: "interval" };

describe.each(reference.cases)("$id", ({ scale, ratings, expected }) => {
  const items = ratings.map((row, index) => ({ cluster: `goal-${index}`, ratings: row }));

  test.each(Object.entries(expected))("%s is %s", (name, value) => {
    const summary = summarizeAgreement(items, { scale, level: alphaLevels[name] ?? "ordinal" });
    const estimate = summary[name in alphaLevels ? "krippendorffAlpha" : name];
    if (value === null) {
      expect(estimate).toEqual({ value: null, low: null, high: null, reason: expect.any(String) });
    } else {
      expect(estimate.value).toBeTypeOf("number");
      expect(Math.abs(estimate.value - value)).toBeLessThan(reference.tolerance);
    }
  });
});

test.each(reference.wilson)("the Wilson interval of $successes in $n", ({ successes, n, expected }) => {
  expect(wilsonInterval(successes, n)).toEqual(
    expected && { low: expect.closeTo(expected.low, 10), high: expect.closeTo(expected.high, 10) },
  );
});
