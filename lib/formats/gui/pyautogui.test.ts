import { expect, test } from "vitest";
import { readScript } from "./pyautogui";

test.each([
  ["pyautogui.click(10, 20, button='right')", { type: "right_click", points: [{ x: 10, y: 20 }] }],
  ["pyautogui.click(x=1, y=2, clicks=2)", { type: "double_click" }],
  [
    "tag_1=(10, 20)\nx = tag_1[0] + (8 - 2) / 2\npyautogui.click(x, tag_1[1])",
    { points: [{ x: 13, y: 20 }] },
  ],
  ["pyautogui.moveTo(1, 2); pyautogui.click()", { type: "click", points: [{ x: 1, y: 2 }] }],
  ["pyautogui.moveTo(1, 2)\npyautogui.click(find())", { type: "click", points: undefined }],
  [
    "pyautogui.moveTo(1, 2)\npyautogui.dragTo(3, 4)",
    {
      type: "drag",
      points: [
        { x: 1, y: 2 },
        { x: 3, y: 4 },
      ],
    },
  ],
  ["pyautogui.scroll(-3)", { type: "scroll", args: { direction: "down" } }],
  ["pyautogui.hscroll(3)", { args: { direction: "right" } }],
  ["pyautogui.write('a # b, \\'c\\'\\n')", { type: "type", args: { text: "a # b, 'c'\n" } }],
  ["pyautogui.hotkey('ctrl', 'c')", { type: "key", args: { keys: ["ctrl", "c"] } }],
  ["computer.terminate(status='success')", { type: "finish" }],
  ["os.remove('a')", { type: "script", raw: "os.remove('a')" }],
])("%j", (script, action) => {
  expect(readScript(script, {}).actions.at(-1)).toMatchObject(action);
});

test("the actions' raw texts add up to the script", () => {
  const script = "import time\n# Open it\npyautogui.click(1, 2)\ntime.sleep(1)\npyautogui.press('a')\n# Done";
  const { actions, comments } = readScript(script, {});
  expect(actions.map(({ raw }) => raw).join("\n")).toBe(script);
  expect(actions.map(({ type }) => type)).toEqual(["click", "key"]);
  expect(comments).toEqual(["Open it", "Done"]);
});
