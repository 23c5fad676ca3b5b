"use client";

import { Eye, EyeOff, Gavel } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { EmptyState, ErrorState, Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import type { TaskView } from "@/lib/contracts/tasks";
import { count } from "@/lib/domain/wording";
import type { DetailedTask } from "./detail";
import { ListLinks } from "./list-links";
import { StateBadges } from "./state-badges";
import { STATES } from "./states";
import { TaskActions } from "./task-actions";
import { TaskGoal } from "./task-goal";
import { TaskHistory } from "./task-history";
import { TaskPasses } from "./task-passes";
import { TaskPriority } from "./task-priority";
import { TaskTrust } from "@/components/training/task-trust";
import { EXERCISE_NAMES } from "@/components/training/wording";

export function TaskPage({ id }: { id: string }): ReactNode {
  const { slug } = useProject();
  const query = useApi("GET /tasks/{id}", { id });
  return (
    <div className="space-y-3">
      <ListLinks slug={slug} id={id} />
      <Loaded query={query}>
        {(task) =>
          task.project === slug ? (
            <div className="space-y-4">
              <Heading task={task} />
              {task.detail ? <Body task={{ ...task, detail: task.detail }} /> : <Withheld slug={slug} />}
            </div>
          ) : (
            <ErrorState error="This task belongs to another project." />
          )
        }
      </Loaded>
    </div>
  );
}

function Heading({ task }: { task: TaskView }): ReactNode {
  const { id, trajectoryId, state, audit, stepCount, detail } = task;
  const adjudicates = state === "adjudication" && detail?.mayAdjudicate;
  const facts = [
    detail?.policy,
    count(stepCount, "step"),
    detail?.round ? `${count(detail.round, "round")} of rework` : null,
    detail?.assistedBy && `Annotated with suggestions from “${detail.assistedBy.join("”, “")}”`,
  ];
  return (
    <div className="flex items-start justify-between gap-6">
      <div className="min-w-0">
        <div className="flex flex-wrap items-center gap-x-3">
          <h1 className="text-xl/8 font-semibold tracking-tight wrap-anywhere">{trajectoryId}</h1>
          <StateBadges state={state} audit={audit} />
        </div>
        <p className="wrap-anywhere text-muted">
          {[...facts, STATES[state].meaning].filter(Boolean).join(" · ")}
        </p>
      </div>
      {detail && (
        <ButtonLink variant={adjudicates ? "primary" : "secondary"} href={`/inspect/${id}`}>
          {adjudicates ? <Gavel /> : <Eye />}
          {adjudicates ? "Adjudicate" : "View run and labels"}
        </ButtonLink>
      )}
    </div>
  );
}

function Body({ task }: { task: DetailedTask }): ReactNode {
  const { state, detail } = task;
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_19rem]">
      <div className="space-y-4">
        {detail.copyOf && (
          <Notice
            title={`${EXERCISE_NAMES[detail.copyOf.kind]}: one person’s copy of a task`}
            action={
              <ButtonLink size="sm" href={`/projects/${task.project}/tasks/${detail.copyOf.taskId}`}>
                Open the original
              </ButtonLink>
            }
          >
            It never becomes gold, and no list, report or export counts it.
          </Notice>
        )}
        {state === "flagged" && (
          <Notice tone="warn" title="Flagged as broken">
            <p className="whitespace-pre-wrap">{detail.flagReason}</p>
          </Notice>
        )}
        {state === "adjudication" && !detail.mayAdjudicate && !detail.copyOf && (
          <Notice>You worked on this task, so another lead adjudicates it.</Notice>
        )}
        <TaskGoal task={task} />
        <TaskPasses passes={detail.passes} />
        <TaskHistory events={detail.events} passes={detail.passes} />
      </div>
      {!detail.copyOf && (
        <div className="space-y-4">
          {(state === "approved" || detail.trustedFor) && <TaskTrust task={task} />}
          <TaskPriority key={detail.priority} task={task} />
          <TaskActions task={task} />
        </div>
      )}
    </div>
  );
}

function Withheld({ slug }: { slug: string }): ReactNode {
  return (
    <Card flush>
      <EmptyState
        icon={EyeOff}
        title="Hidden while you label it"
        description="You hold an open blind pass on this task or its goal. Submit or skip it, and its people, history and actions show here."
        action={<ButtonLink href={`/projects/${slug}`}>Go to your work</ButtonLink>}
      />
    </Card>
  );
}
