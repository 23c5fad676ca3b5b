import { expect, test } from "vitest";
import { auditOutlook, reviewOutlook } from "./gate-words";

const share = ([differing, compared]) => ({ differing, compared });
const counts = (labels, steps = labels, task = [0, 1]) => ({
  labels: share(labels),
  steps: share(steps),
  task: share(task),
});

test.each([
  [counts([1, 19]), "1 of 19 step labels differ, 5.3%: over 5%, so this goes back for rework."],
  [counts([1, 20]), "1 of 20 step labels differ, 5%: within 5%, so this is approved."],
  [counts([101, 2001]), "101 of 2,001 step labels differ, 5.05%: over 5%, so this goes back for rework."],
  [counts([1, 20], [9, 100]), "9 of 100 step answers differ, 9%: over 5%, so this goes back for rework."],
  [
    counts([1, 20], [1, 20], [1, 1]),
    "1 answer beyond the steps differs: any one is too many, so this goes back for rework.",
  ],
  [counts([0, 0]), "Nothing is disputed, so this is approved."],
])("the gate leads with what decides it: %#", (tally, sentence) => {
  expect(reviewOutlook(tally, 5, "rework").sentences[0]).toBe(sentence);
});

test("an audit that agrees still goes to a lead when it differs beyond the steps", () => {
  expect(auditOutlook(counts([0, 30], [0, 30], [1, 1]), 5)).toMatchObject({
    decision: "agree",
    action: "Send to adjudication",
  });
  expect(auditOutlook(counts([1, 30]), 5)).toMatchObject({ decision: "agree", action: "Confirm the gold" });
});
