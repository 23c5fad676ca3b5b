import { expect, test } from "vitest";
import { ternary } from "@/lib/domain/rubric/presets/ternary";
import { describeFilter } from "./words";

test.each([
  ["state", "awaiting_review", "Awaiting review"],
  ["label", "steps.*.label=-1", "Step label is Wrong on any step"],
  ["label", "steps.2.label=+1", "Step label is Correct on step 3"],
  ["label", "run.result=0", "Final result is Unclear"],
  ["label", "run.unknown=3", "run.unknown is 3"],
  ["metadata", "query=a=b", "query is a=b"],
  ["disagreement", "reworked", "Went to rework"],
  ["disagreement", "constructor", "constructor"],
] as const)("%s=%s", (key, value, words) => {
  expect(describeFilter(key, value, ternary)).toBe(words);
});
