import type { Subgoal } from "./subgoals";

/** One version of a goal. */
export interface GoalBody {
  text: string;
  reference?: string;
  subgoals: Subgoal[];
}
