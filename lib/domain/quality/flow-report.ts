import { ClusterSums } from "../agreement/clustered";
import type { Figure } from "../agreement/estimate";
import { type Queue, QUEUES } from "./facts";
import { DAY, dayOf, periodsOver } from "./periods";
import type { FlowReport } from "./schema";
import { counts, type View } from "./view";
import { eachGoal, type Work } from "./work";

/** Whole weeks, so that weekends weigh what they should. */
const PACE_DAYS = 14;

/** The tasks as they stand now. */
export interface Backlog {
  queues: Partial<Record<Queue, { depth: number; oldestMs: number; overdue: number }>>;
  /** Neither gold nor archived. */
  remaining: number;
}

/** Days are the units here: work comes by the day, and today is not over. */
function paceOf(byDay: Map<number, number>, now: number): FlowReport["pace"] {
  const today = Math.floor(now / DAY);
  const first = Math.max(today - PACE_DAYS, Math.min(today, ...byDay.keys()));
  const sums = new ClusterSums();
  for (let day = first; day < today; day++) sums.add(day, byDay.get(day) ?? 0, 1);
  const pace = sums.mean({ noneBecause: "It needs a whole day of approvals.", positive: true });
  const reason =
    pace.n === 1
      ? "An interval needs two whole days."
      : "Every day had as many approvals, so there is no spread.";
  return {
    ...pace,
    ...(pace.n > 0 && pace.low === null && { reason }),
    since: dayOf(first * DAY),
    until: dayOf(Math.max(first, today - 1) * DAY),
  };
}

function daysLeft(remaining: number, { value, low, high, reason, n, clusters }: Figure): Figure {
  const undefinedAs = (why?: string): Figure => ({
    value: null,
    low: null,
    high: null,
    reason: why,
    n,
    clusters,
  });
  if (remaining === 0) return undefinedAs("No task is left to finish.");
  if (value === null) return undefinedAs(reason);
  if (value === 0) return undefinedAs(`Nothing was approved in the last ${n} days.`);
  return {
    value: remaining / value,
    low: high && remaining / high,
    high: low && remaining / low,
    reason,
    n,
    clusters,
  };
}

export function* flowReport(view: View, { queues, remaining }: Backlog, now: number): Work<FlowReport> {
  const waits = QUEUES.map(() => new ClusterSums());
  // The finish depends on everyone's recent pace, whatever time and person the page is filtered by.
  const [everyDay, shownDays] = [new Map<number, number>(), new Map<number, number>()];
  yield* eachGoal(view.goals, (tasks, goal) => {
    for (const task of tasks) {
      QUEUES.forEach((queue, index) => {
        const wait = task.waits[queue];
        if (wait && counts(view, task, wait[0])) waits[index]!.add(goal, wait[1], 1);
      });
      if (!task.approvedAt) continue;
      const day = Math.floor(task.approvedAt / DAY);
      everyDay.set(day, (everyDay.get(day) ?? 0) + 1);
      if (counts(view, task, task.approvedAt)) shownDays.set(day, (shownDays.get(day) ?? 0) + 1);
    }
  });

  const times = [...shownDays.keys()].map((day) => day * DAY);
  const latest = Math.max(...times, remaining > 0 ? Math.min(now, view.span.to - 1) : -Infinity);
  const periods = periodsOver(Math.min(...times), latest, view.span);
  const throughput = periods.list.map((period) => ({ ...period, approved: 0 }));
  for (const [day, approved] of shownDays) throughput[periods.indexOf(day * DAY)]!.approved += approved;

  const pace = paceOf(everyDay, now);
  return {
    queues: QUEUES.map((queue, index) => ({
      queue,
      depth: queues[queue]?.depth ?? 0,
      oldestMs: queues[queue]?.oldestMs ?? null,
      wait: waits[index]!.mean({ noneBecause: "No task has left this queue yet.", positive: true }),
    })),
    throughput,
    periodDays: periods.days,
    remaining,
    pace,
    daysLeft: daysLeft(remaining, pace),
  };
}
