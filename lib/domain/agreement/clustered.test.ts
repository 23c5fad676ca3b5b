import { expect, test } from "vitest";
import { clusteredMean, clusteredShare, ClusterSums } from "./clustered";

const rows = (totals, n = 1) => totals.map((total, index) => ({ cluster: `goal-${index}`, total, n }));

test("with one item a goal, a mean has Student's interval", () => {
  const margin = (2.7764 * Math.sqrt(2.5)) / Math.sqrt(5);
  expect(clusteredMean(rows([1, 2, 3, 4, 5]))).toEqual({
    value: 3,
    low: expect.closeTo(3 - margin, 6),
    high: expect.closeTo(3 + margin, 6),
    n: 5,
    clusters: 5,
  });
  expect(clusteredMean(rows([0, 0, 0, 9]), { positive: true }).low).toBeGreaterThan(0);
  expect(clusteredMean(rows([0, 1, 1]), { within: [0, 1] })).toMatchObject({ low: 0, high: 1 });
});

test("repeating a goal's items, in any order, adds no certainty", () => {
  const once = rows(Array.from({ length: 40 }, (_, goal) => Number(goal % 4 > 0)));
  const { low, high } = clusteredShare(once);
  expect(clusteredShare([...once, ...once, ...once])).toMatchObject({
    value: 0.75,
    low: expect.closeTo(low, 6),
    high: expect.closeTo(high, 6),
    n: 120,
    clusters: 40,
  });
});

test("what cannot be estimated says why", () => {
  expect(clusteredShare([], "No audit.")).toMatchObject({ value: null, reason: "No audit.", n: 0 });
  expect(clusteredShare(rows([3], 9))).toMatchObject({
    value: 1 / 3,
    low: null,
    reason: expect.stringMatching(/two goals/),
  });
  expect(clusteredMean(rows([0.1, 0.1, 0.1]))).toMatchObject({
    low: null,
    reason: expect.stringMatching(/no spread/),
  });
});

test("goals with no hit can be filled in afterwards", () => {
  const [whole, sparse] = [new ClusterSums(), new ClusterSums()];
  const totals = [0, 2, 0, 5, 1, 0];
  totals.forEach((total, goal) => {
    whole.add(goal, 0, 5);
    if (total > 0) sparse.add(goal, total, 5);
  });
  expect(sparse.among(whole).share()).toEqual(clusteredShare(rows(totals, 5)));
});
