/** What the script knows that a move is. It never goes into the run. */
export type Kind =
  | "right"
  | "scroll"
  | "detour"
  | "mistake"
  /** Builds on a mistake that was not noticed. */
  | "follows"
  | "fix"
  | "extra"
  /** Meets, or tests, something that the agent cannot get past. */
  | "blocked"
  | "report"
  | "false-claim";

export interface Move {
  kind: Kind;
  reasoning: string;
  /** The id of the element to use. */
  control?: string;
  /** Typed into it, and then entered. */
  text?: string;
  /** Said to the user, which ends the run. */
  message?: string;
  subgoal?: string;
  completes?: boolean;
  /** Why the move is not simply right. */
  note?: string;
}

export const HABITS = ["explores", "errs", "recovers", "adds", "bluffs"] as const;
export type Habit = (typeof HABITS)[number];
