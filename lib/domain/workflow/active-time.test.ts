import { expect, test } from "vitest";
import { clock, spanOf } from "./active-time";

test.each([
  ["steady work", [[0], [20], [50]], 50],
  ["a break counts as two minutes", [[0], [10], [3600], [3610]], 140],
  ["work done offline counts by the sender's clock", [[0], [900, 600]], 600],
  ["but not beyond the time that passed", [[0], [30, 600]], 30],
  ["a task fetched ahead and done offline", [[500, 200], [510]], 210],
  ["a clock that is set back", [[100], [40], [50]], 10],
])("%s", (_, signs, seconds) => {
  const pass = { time: { ms: 0, at: null } };
  for (const [now, span = 0] of signs) clock(pass, now * 1000, span * 1000);
  expect(pass.time.ms).toBe(seconds * 1000);
});

test("a batch's span leaves out its breaks, in whatever order it comes", () => {
  expect(spanOf([5000, 0, 9_000_000, 9_001_000])).toBe(5000 + 120_000 + 1000);
});
