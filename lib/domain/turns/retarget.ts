import type { Point, ScreenElement } from "../trajectory/schema";
import type { Turn } from "../trajectory/turn";
import { turnOf } from "../trajectory/turn-key";
import { mapPairs, mapPairsInText, type Size, unitOf, writePair, writePoint } from "./coordinates";
import { aimedAction, centreOf, elementAt, type TurnAction } from "./places";
import { renameElement } from "./rename";

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const isPoint = (place: Point | ScreenElement): place is Point => "x" in place;

/** A script's comments say what the recorded action was aimed at. */
export const withoutComments = (raw: string): string =>
  raw.includes("pyautogui") ? raw.replace(/^[ \t]*#.*\n?|[ \t]+# [^\n]*(?<!['"]\))$/gm, "") : raw;

/** Null where the arguments hold the point and the script works it out. */
function movePoint(action: TurnAction, from: Point, to: Point, size?: Size): TurnAction | null {
  const moved = new Map<string, [number, number]>();
  const move = (pair: [number, number], scaled = false): [number, number] => {
    const unit = unitOf(pair, from, size, scaled);
    if (unit) moved.set(pair.join(), writePair(to, unit, pair));
    return moved.get(pair.join()) ?? pair;
  };
  const alone = action.points?.length === 1;
  const args = mapPairs(action.args, (pair, key) => move(pair, alone && /^(x|coordinate)$/.test(key)));
  const raw = action.raw && mapPairsInText(action.raw, move);
  if (raw && raw === action.raw && !same(args, action.args)) return null;
  return { ...action, raw, args, points: action.points?.map((point) => (same(point, from) ? to : point)) };
}

/**
 * The same turn at another place, written as the run writes it. A point snaps to the known element under it.
 * Whatever else in the turn acts on the same place moves too; a drag moves its end. Null where the turn has no
 * place, or where its call cannot be made to say the new one.
 */
export function retarget(
  given: Turn,
  place: Point | ScreenElement,
  step: { elements?: ScreenElement[] },
  size?: Size,
  position?: number,
): Turn | null {
  const turn = turnOf(given);
  const aimed = position === undefined ? aimedAction(turn) : turn.actions[position];
  const element = isPoint(place) ? elementAt(step.elements, place) : place;
  const wanted = element?.box ? centreOf(element.box) : isPoint(place) ? place : undefined;
  const from = aimed?.points?.at(-1);
  if (!aimed || (from ? !wanted : !aimed.target || !element)) return null;
  const to = from && wanted && writePoint(wanted, from, size);
  // A recorded click is seldom at its element's very centre.
  const { target } = aimed;
  const there = target
    ? element && same(element.box, target.box) && element.id === (target.id ?? element.id)
    : element && from && elementAt(step.elements, from) === element;
  if (there) return turn;

  const actions: TurnAction[] = [];
  for (const action of turn.actions) {
    const onPoint = to && action.points?.some((point) => same(point, from));
    const onTarget =
      action.target && same(action.target, aimed.target) && (onPoint || !action.points?.length);
    const bare = onPoint || onTarget ? { ...action, raw: action.raw && withoutComments(action.raw) } : action;
    const moved = onPoint ? movePoint(bare, from, to, size) : bare;
    const renamed = moved && onTarget ? renameElement(moved, element) : moved;
    if (!renamed) return null;
    actions.push(renamed);
  }
  const calls = (of: TurnAction[]): unknown[] =>
    of.map(({ raw, args }) => [raw && withoutComments(raw), args]);
  const hasCall = aimed.raw !== undefined || aimed.args !== undefined;
  if (hasCall && !(to && same(to, from)) && same(calls(actions), calls(turn.actions))) return null;
  return { ...turn, actions };
}
