import type { StepView } from "@/lib/domain/trajectory/view";
import { urlOf } from "./preload";

export function lastScreen(steps: StepView[]): { step: StepView; side: "before" | "after" } | undefined {
  const step = steps.findLast(({ before, after }) => urlOf(before) ?? urlOf(after));
  return step && { step, side: urlOf(step.after) ? "after" : "before" };
}

/** The last step in which the agent spoke to the user, or else its last step. */
export function lastClaim(steps: StepView[]): StepView | undefined {
  return steps.findLast(({ message }) => message?.trim()) ?? steps.at(-1);
}
