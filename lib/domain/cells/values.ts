import type { Value } from "./cell";

/** What a step targets when it serves no subgoal. */
export const NO_SUBGOAL = "none";

export function sameValue(a: Value | null | undefined, b: Value | null | undefined): boolean {
  return a === b || (Array.isArray(a) && JSON.stringify(a) === JSON.stringify(b));
}

export function hasNote(mark: { note?: string } | undefined): boolean {
  return Boolean(mark?.note?.trim());
}
