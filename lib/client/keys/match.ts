export type KeyStroke = Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey">;

const NAMES = new Map([
  [" ", "space"],
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
]);

const SLASH_KEY = { plain: "/", shifted: "?" };

/**
 * The names that a key press may go by, best first. The character typed comes before the key's position, so
 * that a layout which puts "-" on the 6 key keeps both.
 */
function keyNames(stroke: KeyStroke): string[] {
  const { key, code, shiftKey, altKey } = stroke;
  const prefix = (stroke.ctrlKey || stroke.metaKey ? "mod+" : "") + (altKey ? "alt+" : "");
  const shift = shiftKey ? "shift+" : "";

  const padDigit = /^Numpad(\d)$/.exec(code)?.[1];
  if (padDigit) return [prefix + shift + padDigit];
  if (/^[a-z]$/i.test(key)) return [prefix + shift + key.toLowerCase()];
  if (key.length > 1 || key === " ") return [prefix + shift + (NAMES.get(key) ?? key.toLowerCase())];

  // A symbol or a digit has already used up its shift key.
  const names = [prefix + key];
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  const letter = /^Key([A-Z])$/.exec(code)?.[1];
  if (digit) names.push(prefix + shift + digit);
  else if (letter && (altKey || /\p{L}/u.test(key))) names.push(prefix + shift + letter.toLowerCase());
  else if (code === "Slash" && /[.,]/.test(key))
    names.push(prefix + SLASH_KEY[shiftKey ? "shifted" : "plain"]);
  return names;
}

function normalise(keys: string): string {
  return keys.toLowerCase().replace("arrow", "");
}

/** The first of the shortcuts that this key press asks for. */
export function matchShortcut<T extends { keys: readonly string[] }>(
  stroke: KeyStroke,
  shortcuts: readonly T[],
): T | undefined {
  for (const name of keyNames(stroke)) {
    const found = shortcuts.find((shortcut) => shortcut.keys.some((keys) => normalise(keys) === name));
    if (found) return found;
  }
  return undefined;
}
