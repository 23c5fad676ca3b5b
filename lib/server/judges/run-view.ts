import type { JudgeRunView } from "@/lib/contracts/judges";
import type { FailureCause, JudgeScope, RunStatus } from "@/lib/domain/judges/terms";
import { sum } from "@/lib/domain/sums";
import type { JudgeRun } from "../db/generated/client";
import type { Run } from "./access";
import type { Wanted } from "./scope";

export const failuresOf = (run: JudgeRun): Partial<Record<FailureCause, number>> => run.failures as object;

export const failedIn = (run: JudgeRun): number => sum(Object.values(failuresOf(run)));

export function wantedBy({ scope, samples, version }: Run): Wanted {
  return { projectId: version.judge.projectId, signalId: version.signalId, scope, samples };
}

export function viewRun(run: Run): JudgeRunView {
  const { id, samples, reason, total, done, tokens, estimated, budget, version } = run;
  return {
    ...{ id, samples, reason, done, tokens, estimated, budget },
    version: version.number,
    signalId: version.signalId,
    scope: run.scope as JudgeScope,
    status: run.status as RunStatus,
    // Tasks can enter the scope while it runs.
    total: Math.max(total, done),
    failed: failedIn(run),
    failures: Object.entries(failuresOf(run)).map(([cause, count]) => ({
      cause: cause as FailureCause,
      count,
    })),
    createdAt: run.createdAt.toISOString(),
  };
}
