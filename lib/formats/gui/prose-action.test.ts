import { expect, test } from "vitest";
import { readProseAction } from "./prose-action";

const points = [{ x: 9, y: 7 }];

test.each([
  ['<div role="tab"> -> CLICK', { type: "click", target: { role: "tab" } }],
  ['<a title="a > b"> Pier (1, 2) -> CLICK', { type: "click", target: { role: "a", name: "Pier (1, 2)" } }],
  [
    '<input placeholder="Town"> -> TYPE: near (1, 2)',
    { type: "type", target: { role: "input", name: "Town" }, args: { text: "near (1, 2)" } },
  ],
  ["Click at (9, 7)", { type: "click", points }],
  ["Double-click at (x=9, y=7)", { type: "double_click", points }],
  ["Drag from (9, 7) to (1, 2)", { type: "drag", points: [...points, { x: 1, y: 2 }] }],
  ["Scroll down by (0, 500)", { type: "scroll", args: { direction: "down" } }],
  ["Scroll up at (9, 7)", { type: "scroll", points, args: { direction: "up" } }],
  ['Type "meet at (9, 7)"', { type: "type", args: { text: "meet at (9, 7)" } }],
  ["Press key: ctrl+a", { type: "key", args: { keys: ["ctrl", "a"] } }],
  ["CLICK coords(9, 7) -> select the first row | SUCCESS", { type: "click", points }],
  ["page -> GO_BACK -> return to the list | FAILED", { type: "go_back" }],
  ["TASK_COMPLETE -> ANSWER: at (9, 7)", { type: "finish" }],
  ["Looked at (9, 7) for a while", { type: "action" }],
])("%s", (raw, wanted) => {
  expect(readProseAction(raw)).toEqual({ raw, ...wanted });
});
