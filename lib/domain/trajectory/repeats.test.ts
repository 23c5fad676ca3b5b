import { expect, test } from "vitest";
import { findRepeats } from "./repeats";

const search = (args, text = "") => ({ type: "search", args, result: { text } });
const repeats = (...steps) => findRepeats(steps.map((actions) => ({ actions })));

test("points to the latest step with the same actions, whatever their results and key order", () => {
  const [first, other] = [search({ q: "a", page: 1 }), search({ q: "a", page: 2 })];
  expect(repeats([first], [other], [search({ page: 1, q: "a" }, "new")], [first], [first, other])).toEqual([
    null,
    null,
    0,
    2,
    null,
  ]);
});

test.each([[[]], [[{ type: "wait" }]], [[{ type: "screenshot" }, { type: "scroll" }]]])(
  "%j is never a repeat",
  (actions) => {
    expect(repeats(actions, actions)).toEqual([null, null]);
  },
);

test.each([
  [{}, null],
  [{ target: { role: "button", name: "Save" } }, 0],
  [{ points: [{ x: 0.5, y: 0.5 }] }, 0],
  [{ args: { index: 4 } }, 0],
  [{ raw: '<a href="/help"> -> CLICK' }, 0],
])("two clicks on a kind of element repeat only if something tells which: %j", (more, earlier) => {
  const click = { type: "click", raw: "<button> -> CLICK", target: { role: "button" }, ...more };
  expect(repeats([click], [click])).toEqual([null, earlier]);
});
