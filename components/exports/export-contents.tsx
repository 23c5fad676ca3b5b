"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { FilterSummary } from "@/components/tasks/filter-summary";
import { withQuery } from "@/lib/client/task-filter";
import type { TaskFilter } from "@/lib/contracts/task-filter";
import { count } from "@/lib/domain/wording";
import type { Summary } from "./choice";

function describe(summary: Summary, filtered: boolean): [title: string, detail: string] {
  const { tasks, steps, pairs, awaitingAudit, leftOut, withheld } = summary;
  const ofGold = summary.format !== "passes";
  if (pairs !== undefined && tasks + leftOut > 0) {
    return pairs > 0
      ? [count(pairs, "accepted pair"), `From ${count(tasks, "gold task")}.`]
      : ["No accepted pairs", "Confirm some under Evidence, in Preference pairs."];
  }
  if (tasks > 0) {
    const audits = awaitingAudit > 0 ? ` The audit of ${count(awaitingAudit, "task")} is still to come.` : "";
    const title = ofGold ? count(tasks, "gold task") : `${count(tasks, "task")} with a submission`;
    return [title, `${count(steps, "step")} in all.${audits}`];
  }
  if (leftOut + withheld > 0) return ["Nothing to export", "No task is left for this export."];
  if (filtered)
    return ["Nothing matches", `No ${ofGold ? "gold task" : "task with a submission"} matches the filter.`];
  return ofGold
    ? ["No gold yet", "A task becomes gold when it is approved."]
    : ["No submissions yet", "A task is here once someone has submitted a pass on it."];
}

export function ExportContents({ summary, filter }: { summary: Summary; filter: TaskFilter }): ReactNode {
  const { slug } = useProject();
  const filtered = Object.keys(filter).length > 0;
  const [title, detail] = describe(summary, filtered);
  return (
    <div className="space-y-2 p-4">
      <div role="status">
        <p className="text-lg font-semibold tabular-nums">{title}</p>
        <p className="text-[13px] text-muted">{detail}</p>
      </div>
      {filtered && (
        <div className="flex flex-wrap gap-1.5">
          <FilterSummary filter={filter} />
        </div>
      )}
      <p className="flex gap-3 text-[13px] text-accent underline">
        <Link href={withQuery(`/projects/${slug}/tasks`, filter)}>
          {filtered ? "Change the filter" : summary.tasks > 0 ? "Narrow it with a filter" : "See the tasks"}
        </Link>
        {filtered && <Link href={`/projects/${slug}/export`}>Clear the filter</Link>}
      </p>
    </div>
  );
}
