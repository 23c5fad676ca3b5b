import { groupBy } from "../group-by";
import type { Deductions } from "../cells/summary";
import { type Breakdown, breakdownsOf } from "./breakdowns";
import type { Run } from "./facts";
import { headlineMeasures } from "./headlines";
import type { GoalOrder, Layouts, Measure } from "./measure";
import type { Headline } from "./names";

const MOST_POLICIES = 30;

export interface ReportFilter {
  rubric?: number;
  /** Ids with commas between. */
  policies?: string;
  shared?: boolean;
  outcome?: string;
}

export type PolicyRuns = GoalOrder & { id: string };

export interface Selection {
  policies: PolicyRuns[];
  /** Of the chosen policies, before `shared` is applied. */
  goals: { all: number; shared: number };
  /** Those that the runs were labelled under. */
  layouts: Layouts;
  headlines: Record<Headline, Measure>;
  breakdowns: Breakdown[];
}

export const largestFirst = (runs: Run[]): [policy: string, runs: Run[]][] =>
  [...groupBy(runs, ({ policy }) => policy)].sort(([, a], [, b]) => b.length - a.length);

/** The runs that a filter picks, and what can be measured on them. */
export function select(all: Run[], known: Layouts, deductions: Deductions, filter: ReportFilter): Selection {
  const wanted = filter.policies?.split(",");
  const chosen = largestFirst(all.filter(({ rubric }) => rubric === (filter.rubric ?? rubric)))
    .filter(([id]) => wanted?.includes(id) ?? true)
    .slice(0, MOST_POLICIES)
    .map(([id, runs]) => ({ id, byGoal: groupBy(runs, ({ goal }) => goal) }));

  const runners = new Map<string, number>();
  for (const { byGoal } of chosen)
    for (const goal of byGoal.keys()) runners.set(goal, (runners.get(goal) ?? 0) + 1);
  const isShared = (goal: string): boolean => runners.get(goal) === chosen.length;

  const policies = chosen.map(({ id, byGoal }) => {
    const policy: PolicyRuns = { id, runs: [], goals: [] };
    let number = 0;
    for (const [goal, runs] of byGoal) {
      if (filter.shared && !isShared(goal)) continue;
      for (const run of runs) {
        policy.runs.push(run);
        policy.goals.push(number);
      }
      number++;
    }
    return policy;
  });
  const runs = policies.flatMap((policy) => policy.runs);
  const used = new Set(runs.map(({ rubric }) => rubric));
  const layouts = new Map([...known].filter(([number]) => used.has(number)));
  const headlines = headlineMeasures(layouts, deductions, filter.outcome);
  return {
    policies: policies.filter((policy) => policy.runs.length > 0),
    goals: { all: runners.size, shared: [...runners.keys()].filter(isShared).length },
    layouts,
    headlines,
    breakdowns: breakdownsOf(layouts, headlines, runs),
  };
}
