import type { Action, Step } from "./schema";
import { turnKey } from "./turn-key";

/** Doing these again and again is how an agent looks around. */
const ROUTINE = new Set(["wait", "screenshot", "scroll"]);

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
    const key = turnKey({ actions });
    const earlier = latest.get(key) ?? null;
    latest.set(key, index);
    return earlier;
  });
}
