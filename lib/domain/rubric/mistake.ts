import type { Cells } from "../cells/cell";
import { labelPath } from "../cells/path";
import { firstError, stepLabels } from "../cells/summary";
import { findField } from "./fields";
import type { Rubric } from "./schema";

// A rubric can name a run's mistake in two ways: by the first step labelled -1, or in these run fields.
export const MISTAKE_PATHS = {
  step: "run.mistakeStep",
  agent: "run.mistakeAgent",
  reason: "run.mistakeReason",
};

export interface Mistake {
  step: number;
  agent?: string;
  reason?: string;
}

export const asksForMistake = (rubric: Rubric): boolean =>
  findField(rubric, "run", "mistakeStep")?.type === "step";

export function mistakeOf(cells: Cells, stepCount: number): Mistake | null {
  const text = (path: string): string | undefined => {
    const value = cells[path]?.value;
    return typeof value === "string" ? value : undefined;
  };
  const named = cells[MISTAKE_PATHS.step];
  const step = typeof named?.value === "number" ? named.value : firstError(stepLabels(cells, stepCount));
  if (step === null) return null;
  const reason = text(MISTAKE_PATHS.reason) ?? named?.note ?? cells[labelPath(step)]?.note;
  return { step, agent: text(MISTAKE_PATHS.agent), reason };
}
