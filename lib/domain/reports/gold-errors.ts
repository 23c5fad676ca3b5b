import { type ClusterRow, clusteredShare } from "../agreement/clustered";
import type { Figure } from "../agreement/estimate";
import type { Cells } from "../cells/cell";
import { parsePath } from "../cells/path";
import { sameValue } from "../cells/values";
import type { Rubric } from "../rubric/schema";

export type Rate = Figure;

export interface ErrorRates {
  cells: Rate;
  labels: Rate;
  /** Tasks with any cell changed. */
  tasks: Rate;
}

/** The compared cells of the gold that was audited, and whether each is the same in `other`. */
export function auditedCells(
  rubric: Rubric,
  audited: Cells,
  other: Cells,
): { path: string; isLabel: boolean; same: boolean }[] {
  const compared = new Set(
    rubric.fields.filter((field) => field.compared !== false).map(({ scope, key }) => `${scope}.${key}`),
  );
  return Object.entries(audited).flatMap(([path, { value }]) => {
    const about = parsePath(path);
    const name = `${about?.scope}.${about?.key}`;
    if (!compared.has(name)) return [];
    return { path, isLabel: name === "step.label", same: sameValue(value, other[path]?.value) };
  });
}

/**
 * Audits are drawn at random, so the share of audited gold that adjudication went on to change
 * estimates the share that is wrong in the gold that no audit checked.
 */
export class GoldErrors {
  private readonly counts: Record<keyof ErrorRates, ClusterRow[]> = { cells: [], labels: [], tasks: [] };

  /** `audited` is the gold that the auditor was compared with, and `final` the gold that stands. */
  add(goalId: string, rubric: Rubric, audited: Cells, final: Cells): void {
    const checked = auditedCells(rubric, audited, final);
    const kept = {
      cells: checked.map(({ same }) => same),
      labels: checked.filter(({ isLabel }) => isLabel).map(({ same }) => same),
    };
    this.count("cells", goalId, kept.cells);
    this.count("labels", goalId, kept.labels);
    this.count("tasks", goalId, [kept.cells.every(Boolean)]);
  }

  /** `noneBecause` is the reason given where no task was added. */
  summarize(noneBecause: string): ErrorRates {
    const { cells, labels, tasks } = this.counts;
    return {
      cells: clusteredShare(cells, noneBecause),
      labels: clusteredShare(labels, tasks.length > 0 ? "No audited task has a step label." : noneBecause),
      tasks: clusteredShare(tasks, noneBecause),
    };
  }

  private count(of: keyof ErrorRates, goalId: string, kept: boolean[]): void {
    this.counts[of].push({ cluster: goalId, total: kept.filter((same) => !same).length, n: kept.length });
  }
}
