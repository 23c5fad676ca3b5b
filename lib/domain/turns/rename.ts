import { escapeRegExp } from "../escape-regexp";
import type { ScreenElement } from "../trajectory/schema";
import type { TurnAction } from "./places";

/** Arguments that name an element. What is typed may equal a name by chance. */
const NAMING = /^(index|b?id|ref|mark|uid|name|label|role|target|selector|element\w*|\w+_id)$/i;
const SCRIPT = /^(code|browser_actions)$/;

/** Where a script names an element: as its call's first argument, as a named one, or in a log's `[12]` or `<a>`. */
function replaceInText(text: string, old: string, now: string, typed: boolean): string {
  const word = escapeRegExp(old);
  const named = `\\b(?:index|b?id|ref|mark|uid|name|label|role|target|selector|element\\w*)["']?\\s?[:=]\\s?["']?`;
  const first = typed ? "" : `|\\(\\s?["']|\\[|<\\/?|[>\\]] {0,2}`;
  const pattern = new RegExp(`(${named}${first})${word}(?=["'\\]>,)}<]| +->| \\w+=|$)`, "g");
  return text.replace(
    pattern,
    (_, before: string) =>
      before + (/["']$/.test(before) ? now.replace(new RegExp(`[\\\\${before.at(-1)}]`, "g"), "\\$&") : now),
  );
}

/** The action on another element, or on none. Null where its call needs an id or a name that the other lacks. */
export function renameElement(action: TurnAction, element: ScreenElement | undefined): TurnAction | null {
  let { raw, args } = action;
  for (const part of ["id", "name", "role"] as const) {
    const old = action.target?.[part];
    const now = element?.[part];
    if (!old || old === now) continue;
    const before = JSON.stringify([raw, args]);
    const isObject = typeof args === "object" && args !== null && !Array.isArray(args);
    const entries = isObject ? Object.entries(args as object) : [];
    const typed = entries.some(([key, value]) => !NAMING.test(key) && value === old);
    const change = ([key, value]: [string, unknown]): [string, unknown] => {
      if (SCRIPT.test(key) && typeof value === "string")
        return [key, replaceInText(value, old, now ?? "", false)];
      if (!NAMING.test(key) || String(value) !== old) return [key, value];
      return [key, typeof value === "number" && /^\d+$/.test(now ?? "") ? Number(now) : now];
    };
    if (isObject) args = Object.fromEntries(entries.map(change));
    raw &&= replaceInText(raw, old, now ?? "", typed);
    if (!now && JSON.stringify([raw, args]) !== before) return null;
  }
  return { ...action, raw, args, target: element };
}
