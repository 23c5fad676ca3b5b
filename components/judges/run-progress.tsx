import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { JobBadge, Meter } from "@/components/ui/job-status";
import { Notice } from "@/components/ui/notice";
import { TimeAgo } from "@/components/ui/time-ago";
import type { JudgeRunView } from "@/lib/contracts/judges";
import { FAILURES } from "@/lib/domain/judges/terms";
import { count, number } from "@/lib/domain/wording";
import { RunActions } from "./run-actions";
import { SCOPE_NAMES } from "./words";

export function RunProgress({ run }: { run: JudgeRunView }): ReactNode {
  const { version, scope, samples, status, reason, total, done, failures, tokens, estimated, budget } = run;
  return (
    <div className="space-y-3">
      <div className="flex min-h-7 flex-wrap items-center gap-2">
        <JobBadge status={status} />
        <p className="flex-1">
          <span className="font-medium">{SCOPE_NAMES[scope]}</span>
          <span className="text-[13px] text-muted">
            {` · version ${version} · `}
            {samples > 1 && `${count(samples, "sample")} · `}
            <TimeAgo date={run.createdAt} />
          </span>
        </p>
        <RunActions run={run} />
      </div>
      {status === "paused" && reason && <Notice tone="warn">{reason}</Notice>}
      <div className="grid gap-x-8 gap-y-3 sm:grid-cols-2">
        <Meter label="Judgments" value={done} max={total}>
          {number(done)} of {number(total)}
          {run.failed > 0 && `, ${number(run.failed)} failed`}
        </Meter>
        <Meter label={estimated ? "Tokens, partly estimated" : "Tokens"} value={tokens} max={budget}>
          {number(tokens)} of {number(budget)}
        </Meter>
      </div>
      {failures.length > 0 && (
        <ul aria-label="Failures by cause" className="space-y-1 text-[13px]">
          {failures.map((failure) => (
            <li key={failure.cause} className="flex gap-2">
              <Badge tone="bad">{number(failure.count)}</Badge> {FAILURES[failure.cause]}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
