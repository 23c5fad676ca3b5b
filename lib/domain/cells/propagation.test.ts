import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { propagate, PROPAGATION_POLICIES } from "./propagation";

const parse = (text) =>
  text
    .split(" ")
    .map((word) => ({ label: word[0] === "." ? null : parseInt(word), independent: word.endsWith("i") }));
const show = (labels) =>
  labels.map(({ label }) => (label === null ? "." : label === 1 ? "+1" : String(label))).join(" ");

test.each([
  ["propagate", "+1 -1 . .", "+1 -1 -1 -1"],
  ["propagate", "-1 0 .", "-1 0 -1"],
  ["propagate", "-1 +1i .", "-1 +1 -1"],
  ["propagate", "-1 . +1 .", "-1 -1 +1 ."],
  ["propagate", ". -1 .", ". -1 -1"],
  ["first-error", "+1 -1 +1 .", "+1 -1 . ."],
  ["first-error", "+1 0 .", "+1 0 ."],
  ["none", "-1 . -1", "-1 . -1"],
])("%s: %s gives %s", (policy, marks, labels) => {
  expect(show(propagate(parse(marks), policy))).toBe(labels);
});

test("each label carries its origin and its root", () => {
  const labels = propagate(parse("+1 -1 . -1 -1i . 0 +1 -1"), "propagate");
  expect(labels.map(({ origin, root }) => `${origin} ${root}`)).toEqual([
    "marked null",
    "root 1",
    "inherited 1",
    "carried 1",
    "root 4",
    "inherited 4",
    "marked null",
    "recovered 4",
    "root 8",
  ]);
});

test("moving the first error leaves a recovered step as it was marked", () => {
  expect(show(propagate(parse("+1 +1 -1 . +1"), "propagate"))).toBe("+1 +1 -1 -1 +1");
  expect(show(propagate(parse("-1 . . . +1"), "propagate"))).toBe("-1 -1 -1 -1 +1");
});

describe("for any marks", () => {
  const mark = fc.record({ label: fc.constantFrom(null, null, 1, 0, -1), independent: fc.boolean() });
  const marks = fc.array(mark, { maxLength: 30 });
  const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 20, numRuns: 500 });

  test("no mark is overwritten", () => {
    holds(marks, fc.constantFrom(...PROPAGATION_POLICIES), (given, policy) => {
      propagate(given, policy).forEach(({ label, origin }, step) => {
        if (given[step].label !== null && origin !== "unasked") expect(label).toBe(given[step].label);
      });
    });
  });

  test("an unmarked step is -1 exactly when an error before it has not been recovered from", () => {
    holds(marks, (given) => {
      propagate(given, "propagate").forEach(({ label, root }, step) => {
        if (given[step].label !== null) return;
        const before = given.slice(0, step);
        const lastError = before.findLastIndex((each) => each.label === -1);
        const lastRecovery = before.findLastIndex((each) => each.label === 1 && !each.independent);
        expect(label).toBe(lastError > lastRecovery ? -1 : null);
        if (label === -1) expect(given[root].label).toBe(-1);
      });
    });
  });

  test("a step's label depends on no later mark", () => {
    holds(marks, marks, (head, tail) => {
      expect(propagate([...head, ...tail], "propagate").slice(0, head.length)).toEqual(
        propagate(head, "propagate"),
      );
    });
  });

  test("removing the errors removes all that they propagated and nothing else", () => {
    holds(marks, (given) => {
      const cleared = given.map((each) => (each.label === -1 ? { ...each, label: null } : each));
      expect(propagate(cleared, "propagate").map(({ label }) => label)).toEqual(
        cleared.map(({ label }) => label),
      );
    });
  });

  test("first-error labels nothing after the first -1", () => {
    holds(marks, (given) => {
      const first = given.findIndex(({ label }) => label === -1);
      const unasked = propagate(given, "first-error").filter(({ origin }) => origin === "unasked");
      expect(unasked).toHaveLength(first < 0 ? 0 : given.length - first - 1);
    });
  });
});
