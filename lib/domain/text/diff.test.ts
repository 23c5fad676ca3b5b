import fc from "fast-check";
import { expect, test } from "vitest";
import { diffLines, diffWords } from "./diff";

test("only the words that differ are marked", () => {
  expect(diffWords("A repeat is wrong.", "A pointless repeat is neutral.")).toEqual([
    { kind: "same", text: "A" },
    { kind: "added", text: " pointless" },
    { kind: "same", text: " repeat is" },
    { kind: "removed", text: " wrong" },
    { kind: "added", text: " neutral" },
    { kind: "same", text: "." },
  ]);
});

test("both texts can be read back from the difference", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", " ", "\n", "é", "😀"), maxLength: 30 });
  const property = fc.property(text, text, (before, after) => {
    for (const [whole, own, other] of [
      [before, "removed", "added"],
      [after, "added", "removed"],
    ]) {
      expect(
        diffLines(before, after)
          .flatMap((block) => block.same ?? block[own])
          .join("\n"),
      ).toBe(whole);
      expect(
        diffWords(before, after)
          .flatMap((piece) => (piece.kind === other ? [] : piece.text))
          .join(""),
      ).toBe(whole);
    }
  });
  fc.assert(property, { seed: 5 });
});

test("two long texts with nothing in common are shown as replaced", () => {
  const lines = (letter) => Array.from({ length: 20_000 }, (_, line) => `${letter}${line}`);
  expect(diffLines(lines("a").join("\n"), lines("b").join("\n"))).toEqual([
    { removed: lines("a"), added: lines("b") },
  ]);
});
