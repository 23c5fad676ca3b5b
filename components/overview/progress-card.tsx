import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { STATES, statesOf } from "@/components/tasks/states";
import { Card } from "@/components/ui/card";
import type { ProjectProgress } from "@/lib/contracts/reports";
import type { Workflow } from "@/lib/domain/project/roles";
import { count, number } from "@/lib/domain/wording";
import type { TaskState } from "@/lib/domain/workflow/states";

/** The bar fills from the left, so the furthest state comes first. */
const FILLS: Record<TaskState, string> = {
  approved: "bg-good",
  adjudication: "bg-warn",
  rework: "bg-gold",
  comparing: "bg-neutral",
  reviewing: "bg-neutral/75",
  awaiting_review: "bg-neutral/50",
  annotating: "bg-neutral/30",
  queued: "bg-line-strong",
  needs_goal: "bg-warn/45",
  flagged: "bg-bad",
  archived: "bg-line",
};

/** Listed only while a task is in them. */
const RARE: TaskState[] = ["needs_goal", "adjudication", "flagged", "archived"];

interface ProgressCardProps {
  slug: string;
  workflow: Workflow;
  lead: boolean;
  progress: ProjectProgress;
}

export function ProgressCard({ slug, workflow, lead, progress }: ProgressCardProps): ReactNode {
  const { total, gold, states, withheld } = progress;
  if (progress.uncounted) {
    return (
      <Card title="Progress">
        <p className="text-muted">
          This project has {count(total, "task")}. It mixes unmarked checks into the work, so only leads see
          how many are at each stage.
        </p>
      </Card>
    );
  }
  const usual = statesOf(workflow).filter((state) => !RARE.includes(state));
  const listed = (Object.keys(FILLS) as TaskState[]).filter(
    (state) => states[state] > 0 || usual.includes(state),
  );
  return (
    <Card
      title="Progress"
      actions={
        <p className="text-muted">
          <span className="font-semibold text-ink">{number(gold)}</span> of {count(total, "task")} in gold
        </p>
      }
    >
      <div aria-hidden className="flex h-3 gap-0.5 overflow-clip rounded-sm">
        {listed
          .filter((state) => states[state] > 0)
          .map((state) => (
            <div
              key={state}
              title={`${STATES[state].label}: ${number(states[state])}`}
              className={clsx("min-w-1 basis-0", FILLS[state])}
              style={{ flexGrow: states[state] }}
            />
          ))}
        {withheld > 0 && <div className="min-w-1 basis-0 bg-sunken" style={{ flexGrow: withheld }} />}
      </div>
      <ul aria-label="Tasks by state" className="-mx-2 mt-3 -mb-1.5 flex flex-wrap gap-x-1">
        {listed.map((state) => {
          const figure = (
            <>
              <span className="flex items-center gap-1.5 text-xs text-muted">
                <span aria-hidden className={clsx("size-2 rounded-xs", FILLS[state])} />
                {STATES[state].label}
              </span>
              <span
                className={clsx(
                  "block pl-3.5 text-lg tabular-nums",
                  states[state] ? "font-semibold" : "text-muted",
                )}
              >
                {number(states[state])}
              </span>
            </>
          );
          return (
            <li
              key={state}
              title={STATES[state].meaning}
              className="*:block *:min-w-22 *:rounded-md *:px-2 *:py-1.5"
            >
              {lead ? (
                <Link
                  href={`/projects/${slug}/tasks?state=${state}`}
                  prefetch={false}
                  className="hover:bg-sunken"
                >
                  {figure}
                </Link>
              ) : (
                <div>{figure}</div>
              )}
            </li>
          );
        })}
      </ul>
      {withheld > 0 && (
        <p className="mt-3 text-xs text-muted">
          Not counted by state: {count(withheld, "task")} tied to a blind pass that you have open.
        </p>
      )}
    </Card>
  );
}
