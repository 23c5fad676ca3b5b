/** Past this size, formatting would cost more than a key press can spend. */
export const MAX_FORMATTED_CHARS = 60_000;
const MAX_JSON_CHARS = 2_000_000;

/** The object or array that a text holds, also when it was encoded twice. */
export function parseJson(text: string): object | undefined {
  if (text.length > MAX_JSON_CHARS || !/^\s*"?[[{]/.test(text)) return undefined;
  try {
    const value: unknown = JSON.parse(text, keepDigits);
    return typeof value === "string" ? parseJson(value) : (value as object);
  } catch {
    return undefined;
  }
}

/** A long id must be shown as it was written, not rounded to a double. */
function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  const rounded = Number.isInteger(value) && !Number.isSafeInteger(value);
  return rounded ? (context?.source ?? value) : value;
}

export function isDiff(text: string): boolean {
  return /^@@ -\d+(,\d+)? \+\d+(,\d+)? @@|^diff --git |^\*\*\* Begin Patch$/m.test(text);
}

export function hasTerminalCodes(text: string): boolean {
  return text.includes("\u001b") || /\r(?![\r\n]|$)/.test(text);
}

const MARKDOWN =
  /`|~~|\*[^\s*][^*\n]{0,200}\*|\]\(|\\[([]|\$[^$]{1,500}\$|\$\$|^ {0,3}(#{1,6} |[-*>] |\d{1,3}\. |\|)/m;

export function hasMarkdown(text: string): boolean {
  return text.length <= MAX_FORMATTED_CHARS && MARKDOWN.test(text);
}

const LANGUAGES: [RegExp, string][] = [
  [/^(import [\w.]+( as \w+)?$|from [\w.]+ import |def \w+\(|pyautogui\.)/m, "python"],
  [/^(const|let|function|await) /m, "javascript"],
  [/^(cd|ls|cat|git|grep|find|sed|echo|python3?|pip|npm|curl|mkdir|rm) /m, "bash"],
];

export function guessLanguage(code: string): string | undefined {
  const start = code.slice(0, 2000);
  return LANGUAGES.find(([pattern]) => pattern.test(start))?.[1];
}
