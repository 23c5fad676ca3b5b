import type { Action, Point, ScreenElement } from "@/lib/domain/trajectory/schema";
import { toKeys } from "./vocabulary";

const VERBS = new Map(
  Object.entries({
    click: "click left_click tap",
    double_click: "double_click doubleclick",
    right_click: "right_click",
    triple_click: "triple_click",
    move: "hover move mouse_move",
    drag: "drag left_click_drag",
    scroll: "scroll",
    type: "type input fill",
    key: "press press_key key keypress hotkey",
    select: "select",
    wait: "wait",
    screenshot: "screenshot",
    navigate: "navigate goto go_to",
    go_back: "go_back",
    go_forward: "go_forward",
    refresh: "refresh reload",
    finish: "task_complete terminate answer",
  }).flatMap(([type, verbs]) => verbs.split(" ").map((verb) => [verb, type])),
);

const PAIR = String.raw`[([]\s{0,3}(?:x=)?(\d{1,5}(?:\.\d{1,20})?),\s{0,3}(?:y=)?(\d{1,5}(?:\.\d{1,20})?)\s{0,3}[)\]]`;
const ANY_PAIR = new RegExp(PAIR, "g");
// A pair beside a scroll may be its distance, and one in typed text is only text.
const PLACED_PAIR = new RegExp(String.raw`\b(?:at |coords)${PAIR}`, "g");

function readVerb(text: string): { type: string; rest: string } | undefined {
  for (const pattern of [/^([a-z]+[ _-][a-z]+)\b/i, /^([a-z_]+)\b/i]) {
    const words = pattern.exec(text)?.[1] ?? "";
    const type = VERBS.get(words.toLowerCase().replace(/[ -]/, "_"));
    if (type) return { type, rest: text.slice(words.length).replace(/^[\s:]+/, "") };
  }
  return undefined;
}

function readPoints(type: string, text: string): Point[] | undefined {
  const pointer = /click|move|drag/.test(type);
  const pairs = [...text.replace(/"[^"]*"/g, "").matchAll(pointer ? ANY_PAIR : PLACED_PAIR)];
  const points = pairs.map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
  return points.length === 0 ? undefined : type === "drag" ? points : points.slice(0, 1);
}

/** The element of a piece of HTML, named by its text or else by what describes it. */
export function readElement(html: string): ScreenElement | undefined {
  const head = html.slice(0, 2000);
  const tag = /^<([a-z][\w-]*)/i.exec(head)?.[1];
  if (!tag) return undefined;
  const attribute = (name: string): string | undefined => new RegExp(`\\s${name}="([^"]+)"`).exec(head)?.[1];
  const lines = /^<(?:"[^"]*"|[^">])*>([^<]*)/.exec(head)?.[1]?.split("\n") ?? [];
  const text = [...new Set(lines.map((line) => line.trim()))].join(" ").trim();
  const name = text || ["aria-label", "placeholder", "title", "alt", "name"].map(attribute).find(Boolean);
  return { role: attribute("role") ?? tag, name };
}

/**
 * Reads an action that was written down in words, with points in pixels: `<button> -> CLICK`,
 * `CLICK coords(9, 7) -> open the menu | SUCCESS` or `Click at (9, 7)`.
 */
export function readProseAction(raw: string): Action {
  const sentence = raw
    .trim()
    .replace(/\| (SUCCESS|FAILED)$/, "")
    .trimEnd();
  const [subject = "", ...after] = sentence.split(" -> ");
  const leading = readVerb(subject);
  const shouted = /^[A-Z_]{3,}\b/;
  const trailing = leading && shouted.test(subject) ? undefined : readVerb(after.join(" -> "));
  const verb = trailing ?? leading;
  if (!verb) return { type: "action", raw };

  const { type } = verb;
  if (type === "finish") return { type, raw };
  const detail = (trailing || after.length === 0 ? verb.rest : after.join(" -> ")).replace(/^-> /, "");
  const target = readElement(trailing ? subject : verb.rest);
  const action: Action = {
    type,
    raw,
    target,
    points: readPoints(type, trailing && target ? detail : sentence),
  };
  const quoted = /^(?:(?:type|text):? )?["'“]([^]*)["'”]/i.exec(detail)?.[1];
  if (type === "type") action.args = { text: quoted ?? detail };
  if (type === "key") action.args = { keys: toKeys(quoted ?? detail.replace(/^(press|keys?):? /i, "")) };
  if (type === "scroll")
    action.args = { direction: /\b(up|down|left|right)\b/i.exec(detail)?.[1]?.toLowerCase() };
  return action;
}
