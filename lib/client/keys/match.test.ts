import { expect, test } from "vitest";
import { matchShortcut, type KeyStroke } from "./match";

const bound =
  "j shift+j q a m mod+z mod+shift+z 1 2 3 6 shift+1 - ? / enter mod+enter space down shift+arrowleft";
const shortcuts = bound.split(" ").map((keys) => ({ keys: [keys] }));
const plain = { shiftKey: false, ctrlKey: false, metaKey: false, altKey: false };
const shift = { shiftKey: true };

test.each<[string, string, string, Partial<KeyStroke>, string | undefined]>([
  ["a letter", "j", "KeyJ", {}, "j"],
  ["caps lock", "J", "KeyJ", {}, "j"],
  ["a shifted letter", "J", "KeyJ", shift, "shift+j"],
  ["a browser's own shortcut", "j", "KeyJ", { ctrlKey: true }, undefined],
  ["alt and a digit", "1", "Digit1", { altKey: true }, undefined],
  ["control", "z", "KeyZ", { ctrlKey: true }, "mod+z"],
  ["command and shift", "z", "KeyZ", { metaKey: true, shiftKey: true }, "mod+shift+z"],
  ["a shifted symbol", "?", "Slash", shift, "?"],
  ["a shifted digit", "!", "Digit1", shift, "shift+1"],
  ["the space bar", " ", "Space", {}, "space"],
  ["an arrow", "ArrowDown", "ArrowDown", {}, "down"],
  ["an arrow by its long name", "ArrowLeft", "ArrowLeft", shift, "shift+arrowleft"],
  ["the number pad", "2", "Numpad2", {}, "2"],
  ["the number pad without NumLock", "ArrowDown", "Numpad2", {}, "2"],
  ["the number pad's enter", "Enter", "NumpadEnter", {}, "enter"],
  ["AZERTY's digit row", "é", "Digit2", {}, "2"],
  ["AZERTY's shifted digit row", "1", "Digit1", shift, "1"],
  ["AZERTY's minus", "-", "Digit6", {}, "-"],
  ["AZERTY's letters", "a", "KeyQ", {}, "a"],
  ["AZERTY's comma, on the M key", ",", "KeyM", {}, undefined],
  ["AZERTY's question mark", "?", "KeyM", shift, "?"],
  ["Cyrillic", "о", "KeyJ", {}, "j"],
  ["shifted Cyrillic", "О", "KeyJ", shift, "shift+j"],
  ["Cyrillic with control", "я", "KeyZ", { ctrlKey: true }, "mod+z"],
  ["Cyrillic's slash key", ".", "Slash", {}, "/"],
])("%s", (_, key, code, modifiers, expected) => {
  expect(matchShortcut({ ...plain, key, code, ...modifiers }, shortcuts)?.keys[0]).toBe(expected);
});

test("the first shortcut on a key wins", () => {
  const rivals = [{ keys: ["k"] }, { keys: ["down", "j"] }, { keys: ["j"] }];
  expect(matchShortcut({ ...plain, key: "j", code: "KeyJ" }, rivals)).toBe(rivals[1]);
});
