import type { Subgoal } from "./subgoals";

const loose = (text: string): string => text.toLowerCase().replace(/\s+/g, " ").trim();

/** A subgoal that quotes no words of the goal may be a criterion that nobody asked for. */
export function mayBePhantom({ quote }: Subgoal, goalText: string): boolean {
  return !quote?.trim() || !loose(goalText).includes(loose(quote));
}
