import { parsePath } from "../cells/path";
import type { Row, Share, Tally } from "./schema";

export function tally(rows: Pick<Row, "path" | "status">[]): Tally {
  const empty = (): Share => ({ differing: 0, compared: 0 });
  const counts = { steps: empty(), labels: empty(), task: empty() };
  for (const { path, status } of rows) {
    const cell = parsePath(path);
    if (!cell || status === "uncompared") continue;
    const stepShares = cell.key === "label" ? [counts.steps, counts.labels] : [counts.steps];
    for (const share of cell.scope === "step" ? stepShares : [counts.task]) {
      share.compared++;
      if (status === "disagree") share.differing++;
    }
  }
  return counts;
}

/** In whole hundredths of a percent, so that exactly 5% is never "over" through rounding. */
export function isOver({ differing, compared }: Share, percent: number): boolean {
  return differing * 10_000 > Math.round(percent * 100) * compared;
}

/** Labels are also counted alone, so that easy fields cannot dilute them. */
export function passesGate({ steps, labels, task }: Tally, percent: number): boolean {
  return task.differing === 0 && !isOver(steps, percent) && !isOver(labels, percent);
}

export interface AuditFinding {
  decision: "agree" | "disagree";
  /** Whether the task leaves gold until a lead has ruled on it. */
  adjudicate: boolean;
}

export function judgeAudit({ steps, task }: Tally, percent: number): AuditFinding {
  const over = isOver(
    { differing: steps.differing + task.differing, compared: steps.compared + task.compared },
    percent,
  );
  return { decision: over ? "disagree" : "agree", adjudicate: over || task.differing > 0 };
}

/** The shortest run on which one differing label passes the gate; null where none ever does. */
export function stepsToAllowOne(percent: number): number | null {
  const hundredths = Math.round(percent * 100);
  return hundredths > 0 ? Math.ceil(10_000 / hundredths) : null;
}
