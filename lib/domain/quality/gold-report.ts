import { ClusterSums } from "../agreement/clustered";
import type { Changed, TaskFacts } from "./facts";
import type { GoldReport } from "./schema";
import { GOLD_UNITS, type GoldUnit } from "./selection";
import { counts, type View } from "./view";
import { eachGoal, type Work } from "./work";

const NO_AUDIT = "No audit has finished yet.";

/** What the task's audit led a lead to change; null where it has none that counts. */
export function changedBy(view: View, task: TaskFacts, unit: GoldUnit): Changed | null {
  const changed = task.audit?.changed;
  if (!changed || !counts(view, task, task.approvedAt ?? task.audit!.at)) return null;
  return unit === "tasks" ? [Number(changed.cells[0] > 0), 1] : changed[unit];
}

/** Audits are drawn at random, so what they led to estimates what is wrong in the gold that none checked. */
export function* goldReport(view: View): Work<GoldReport> {
  const sums = { tasks: new ClusterSums(), cells: new ClusterSums(), labels: new ClusterSums() };
  let [unaudited, awaitingRuling] = [0, 0];
  yield* eachGoal(view.goals, (runs, goal) => {
    for (const task of runs) {
      const { audit, approvedAt } = task;
      if (!audit) {
        if (approvedAt && counts(view, task, approvedAt)) unaudited++;
        continue;
      }
      if (audit.awaitsRuling && counts(view, task, audit.at)) awaitingRuling++;
      for (const unit of GOLD_UNITS) {
        const changed = changedBy(view, task, unit);
        if (changed) sums[unit].add(goal, ...changed);
      }
    }
  });

  const none = awaitingRuling > 0 ? "Every audit so far is waiting for a ruling." : NO_AUDIT;
  const tasks = sums.tasks.share(none);
  const ofUnaudited = (share: number | null): number | null => (share === null ? null : share * unaudited);
  return {
    wrong: {
      tasks,
      cells: sums.cells.share(none),
      labels: sums.labels.share(tasks.n > 0 ? "No audited task has a step label." : none),
    },
    unaudited,
    left: {
      ...tasks,
      value: ofUnaudited(tasks.value),
      low: ofUnaudited(tasks.low),
      high: ofUnaudited(tasks.high),
    },
    awaitingRuling,
  };
}
