import fc from "fast-check";
import { expect, test } from "vitest";
import { clipSteps, RUN_CHARS, STRING_CHARS } from "./clip";

const step = (length, args = {}) => ({
  reasoning: "Why",
  before: "sha256:" + "a".repeat(64),
  actions: [{ type: "run", args, result: { text: "x".repeat(length) } }],
});
const sent = (steps) => clipSteps(steps).map((preview, index) => preview ?? steps[index]);

test("steps that fit get no preview, whatever their metadata", () => {
  expect(clipSteps([{ ...step(STRING_CHARS), metadata: { long: "x".repeat(50_000) } }])).toEqual([null]);
});

test("strings inside arguments are cut, between characters", () => {
  const [{ actions }] = clipSteps([step(1, { files: [{ content: "😀".repeat(20_000) }], mode: 1 })]);
  expect(actions[0].args).toEqual({ files: [{ content: `${"😀".repeat(9999)}…` }], mode: 1 });
});

test("arguments made of many small values are cut too", () => {
  const steps = Array(5).fill(step(1, { values: Array(300_000).fill(12) }));
  expect(JSON.stringify(sent(steps)).length).toBeLessThan(RUN_CHARS);
});

test("any run fits its budget, keeps its images, and leaves small steps whole", () => {
  const lengths = fc.array(fc.oneof(fc.nat(200), fc.nat(60_000)), { maxLength: 600, size: "max" });
  fc.assert(
    fc.property(lengths, (sizes) => {
      const steps = sizes.map((size) => step(size));
      const shown = sent(steps);
      expect(JSON.stringify(shown).length).toBeLessThan(RUN_CHARS * 1.01);
      expect(shown.every(({ actions }) => actions[0].result.text.length <= STRING_CHARS)).toBe(true);
      expect(shown.every(({ before }, index) => before === steps[index].before)).toBe(true);
      expect(shown.every((each, index) => sizes[index] > 200 || each === steps[index])).toBe(true);
    }),
    { seed: 1, numRuns: 20 },
  );
});
