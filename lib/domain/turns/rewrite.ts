import { escapeRegExp } from "../escape-regexp";
import type { Point, ScreenElement } from "../trajectory/schema";
import { mapPairs, type Size, unitOf, writePoint } from "./coordinates";
import { elementAt, type TurnAction } from "./places";
import { same, withoutComments } from "./retarget";

type Change = [old: unknown, now: unknown];
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** The smallest parts in which two values differ. */
function changesOf(old: unknown, now: unknown): Change[] {
  if (same(old, now)) return [];
  if (!isObject(old) || !isObject(now) || !same(Object.keys(old), Object.keys(now))) return [[old, now]];
  return Object.keys(old).flatMap((key) => changesOf(old[key], now[key]));
}

const singleQuoted = (text: string): string =>
  `'${JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
const spaced = (value: unknown): string =>
  JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma: string) => comma && ", ");
const indented = (value: unknown): string => JSON.stringify(value, null, 2);
const SPELLINGS = [
  JSON.stringify,
  spaced,
  indented,
  (value: unknown) => (typeof value === "string" ? singleQuoted(value) : ""),
];

/** The call with each changed value put where the old one stood, or nothing where that place is in doubt. */
function respell(raw: string, changes: Change[]): string | undefined {
  const spelt = new Map<string, string>();
  for (const [old, now] of changes) {
    const places = (text: string): number =>
      raw.split(new RegExp(`(?<![\\w.])${escapeRegExp(text)}(?![\\w.])`)).length - 1;
    const spell = SPELLINGS.find((each) => each(old) && places(each(old)) === 1);
    if (!spell || (spelt.get(spell(old)) ?? spell(now)) !== spell(now)) return undefined;
    spelt.set(spell(old), spell(now) || JSON.stringify(now));
  }
  const any = new RegExp(`(?<![\\w.])(?:${[...spelt.keys()].map(escapeRegExp).join("|")})(?![\\w.])`, "g");
  return raw.replace(any, (old) => spelt.get(old) ?? old);
}

function rawFor(
  { raw, type: oldType, args: old }: TurnAction,
  type: string,
  args: unknown,
): string | undefined {
  if (raw === undefined) return undefined;
  if (raw === old) return typeof args === "string" ? args : JSON.stringify(args);
  const whole = SPELLINGS.find((spell) => spell(old) === raw);
  if (whole) return whole(args);
  return type === oldType ? respell(withoutComments(raw), changesOf(old, args)) : undefined;
}

function pairsIn(args: unknown): { pair: [number, number]; key: string }[] {
  const found: { pair: [number, number]; key: string }[] = [];
  mapPairs(args, (pair, key) => (found.push({ pair, key }), pair));
  return found;
}

/** Where the new arguments put a point. Nothing, if they no longer give it or put it off the screen. */
function follow(point: Point, old: unknown, args: unknown, size?: Size): Point[] {
  const now = pairsIn(args);
  for (const [at, { pair, key }] of pairsIn(old).entries()) {
    const unit = unitOf(pair, point, size, /^(x|coordinate)$/.test(key));
    if (!unit) continue;
    if (same(pair, now[at]?.pair)) return [point];
    const [x = -1, y = -1] = now[at]?.pair ?? [];
    const inside = x >= 0 && y >= 0 && x <= unit.width && y <= unit.height;
    return inside ? [writePoint({ x: x / unit.width, y: y / unit.height }, point, size)] : [];
  }
  return [point];
}

/**
 * An action with another type or other arguments. Its call as executed, its points and its element follow
 * them, and what cannot follow is left out, never kept stale.
 */
export function rewrite(
  action: TurnAction,
  type: string,
  args: unknown,
  step: { elements?: ScreenElement[] },
  size?: Size,
): TurnAction {
  if (type === action.type && same(args, action.args)) return action;
  const points = action.points?.flatMap((point) => follow(point, action.args, args, size));
  const last = points?.at(-1);
  const { id, name } = action.target ?? {};
  const names = (value: unknown, word?: string): boolean =>
    word !== undefined &&
    new RegExp(`(?<![\\w.])${escapeRegExp(word)}(?![\\w.])`).test(JSON.stringify(value) ?? "");
  const renamed = changesOf(action.args, args).find(([old, now]) =>
    [id, name].some((word) => names(old, word) && !names(now, word)),
  );

  let { target } = action;
  if (!same(points, action.points)) target &&= last && elementAt(step.elements, last);
  else if (renamed && !last) target = step.elements?.find((element) => names(renamed[1], element.id));
  return { type, raw: rawFor(action, type, args), args, points: last && points, target };
}
