import { stepLabels } from "@/lib/domain/cells/summary";
import type { GoldRun } from "../exporter";

export function labelsOf({ cells, trajectory }: GoldRun): (number | null)[] {
  return stepLabels(cells, trajectory.steps.length);
}

/** The final result as 1, 0 or -1, under either rubric's name for it. */
export function resultOf({ cells }: GoldRun): number | undefined {
  const value = (cells["run.result"] ?? cells["run.outcome"])?.value;
  if (typeof value === "boolean") return value ? 1 : -1;
  return value === 1 || value === 0 || value === -1 ? value : undefined;
}

/** For a field that is true or false. An unclear result is neither, and `original` stands where gold is silent. */
export function correctness(run: GoldRun, original?: unknown): unknown {
  const result = resultOf(run);
  if (result === undefined) return original;
  return result === 0 ? null : result === 1;
}

/** Nothing where no cell was contested, so that an adopted record comes back as it went in. */
export function contestedField({ provenance: { contested } }: GoldRun): { contested?: string[] } {
  return contested.length > 0 ? { contested } : {};
}
