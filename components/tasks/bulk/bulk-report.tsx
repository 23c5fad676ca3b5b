import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { count, number } from "@/lib/domain/wording";
import { countSkipped, type Skipped } from "@/lib/domain/workflow/skipped";
import type { BulkRun } from "./use-bulk-run";

export function SkippedList({ title, skipped }: { title: string; skipped: Skipped }): ReactNode {
  if (skipped.length === 0) return null;
  return (
    <div className="text-[13px]/5">
      <h3 className="font-medium">{title}</h3>
      <ul className="mt-1 space-y-0.5 text-muted">
        {skipped.map(({ reason, count: tasks }) => (
          <li key={reason}>
            <span className="text-ink tabular-nums">{count(tasks, "task")}:</span> {reason}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function BulkReport({ run, verb, total }: { run: BulkRun; verb: string; total: number }): ReactNode {
  const { status, done, skipped, error } = run;
  const seen = done + countSkipped(skipped);
  if (status === "running") {
    return (
      <div className="space-y-2">
        <Progress label="Tasks dealt with" value={seen || null} max={total} />
        <p role="status" className="text-muted tabular-nums">
          {number(seen)} of {count(total, "task")}. Keep this page open.
        </p>
      </div>
    );
  }
  return (
    <div className="space-y-3">
      <Notice
        tone={error ? "error" : status === "finished" && done > 0 ? "success" : "info"}
        title={`${verb} ${count(done, "task")}`}
      >
        {error ? (
          <p>Then it failed, perhaps after a few more, so check the list: {error}</p>
        ) : (
          status === "stopped" && "You stopped it. The rest are as they were."
        )}
      </Notice>
      <SkippedList title="Left as they were" skipped={skipped} />
    </div>
  );
}
