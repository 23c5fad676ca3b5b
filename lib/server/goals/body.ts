import type { GoalBody } from "@/lib/domain/trajectory/goal";
import { storable } from "../db/text";

export function readGoal({ body }: { body: string }): GoalBody {
  return JSON.parse(body) as GoalBody;
}

export function goalColumns(goal: GoalBody): { body: string; text: string } {
  return { body: JSON.stringify(goal), text: storable(goal.text) };
}
