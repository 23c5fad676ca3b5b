import fc from "fast-check";
import { expect, test } from "vitest";
import { cutReadably } from "./cut";

test.each([
  ['{"content": "one\\ntwo three", "lines": 2}', 23, '{"content": "one\\ntw…"}'],
  ['{"a": [10, 20, 30], "long key": 4}', 28, '{"a": [10, 20, 30]}'],
  ["[INFO] ready, and listening", 16, "[INFO] ready, a…"],
])("%s cut to %i is %s", (text, length, expected) => {
  expect(cutReadably(text, length)).toBe(expected);
});

test("JSON that is cut fits, and is still JSON", () => {
  fc.assert(
    fc.property(
      fc.array(fc.jsonValue({ stringUnit: "binary" })),
      fc.nat(2),
      fc.nat(300),
      (rest, indent, more) => {
        const shown = cutReadably(JSON.stringify([1, ...rest], null, indent), 12 + more);
        expect(shown.length).toBeLessThanOrEqual(12 + more);
        expect(JSON.parse(shown)[0]).toBe(1);
      },
    ),
    { seed: 3, numRuns: 500 },
  );
});
