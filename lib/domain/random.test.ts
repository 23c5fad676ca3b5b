import { expect, test } from "vitest";
import { seededRandom } from "./random";

const draw = (seed, length) => Array.from({ length }, seededRandom(seed));

test("a seed fixes the sequence", () => {
  expect(draw(7, 20)).toEqual(draw(7, 20));
  expect(draw(7, 20)).not.toEqual(draw(8, 20));
});

test.each([0, 1, -5, 2 ** 32 - 1])("seed %s fills the tenths of [0, 1) evenly", (seed) => {
  const tenths = Array(10).fill(0);
  for (const value of draw(seed, 50_000)) tenths[Math.floor(value * 10)]++;
  expect(tenths.reduce((sum, count) => sum + count)).toBe(50_000);
  for (const count of tenths) expect(Math.abs(count - 5000)).toBeLessThan(270);
});
