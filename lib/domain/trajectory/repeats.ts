import type { Action, Step } from "./schema";

/** Doing these again and again is how an agent looks around. */
const ROUTINE = new Set(["wait", "screenshot", "scroll"]);

function sortKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

const identity = ({ type, args, raw, points, target }: Action): unknown => [
  type,
  args ?? raw,
  points,
  target,
];

/** A log that says only `<button> -> CLICK` does not tell one button from another. */
function isVague({ target, points, args, raw = "" }: Action): boolean {
  if (!target) return false;
  return !(target.name || target.box || points || args || /\s(href|id)=/.test(raw));
}

/** For each step, the latest earlier one that took the same actions, whatever came of them. */
export function findRepeats(steps: Step[]): (number | null)[] {
  const latest = new Map<string, number>();
  return steps.map(({ actions }, index) => {
    if (actions.every(({ type }) => ROUTINE.has(type.toLowerCase()))) return null;
    if (actions.some(isVague)) return null;
    const key = JSON.stringify(actions.map(identity), sortKeys);
    const earlier = latest.get(key) ?? null;
    latest.set(key, index);
    return earlier;
  });
}
