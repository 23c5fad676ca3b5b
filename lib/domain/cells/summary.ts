import { meanOf } from "../sums";
import type { Subgoal } from "../trajectory/subgoals";
import type { Cells } from "./cell";
import { labelPath } from "./path";

export function stepLabels(cells: Cells, stepCount: number): (number | null)[] {
  return Array.from({ length: stepCount }, (_, step) => {
    const value = cells[labelPath(step)]?.value;
    return typeof value === "number" ? value : null;
  });
}

export function firstError(labels: (number | null)[]): number | null {
  const step = labels.indexOf(-1);
  return step < 0 ? null : step;
}

export interface Deductions {
  falseClaimDeduction: number;
  sideEffectDeduction: number;
}

function credit(cells: Cells, { id }: Subgoal): number[] {
  const status = cells[`subgoals.${id}.status`]?.value;
  const cause = cells[`subgoals.${id}.cause`]?.value;
  if (status === "fully" || cause === "uncontrollable") return [1];
  // Leaving these out charges one mistake once.
  if (status === undefined || cause === "blocked" || cause === "not-needed") return [];
  return [status === "partially" ? 0.5 : 0];
}

/** How well the agent worked, apart from whether the task got done. Null where no subgoal counts. */
export function processScore(cells: Cells, subgoals: Subgoal[], deductions: Deductions): number | null {
  const credits = subgoals.flatMap((subgoal) => credit(cells, subgoal));
  if (credits.length === 0) return null;
  let score = meanOf(credits);
  if (cells["run.falseClaim"]?.value === true) score -= deductions.falseClaimDeduction;
  if (cells["run.sideEffects"]?.value === true) score -= deductions.sideEffectDeduction;
  // Rounding keeps 1 - 0.2 - 0.2 from being exported as 0.6000000000000001.
  return Math.max(0, Number(score.toFixed(12)));
}
