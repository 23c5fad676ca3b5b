"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { KeepSubgoals } from "@/components/tasks/keep-subgoals";
import { Button, ButtonLink } from "@/components/ui/button";
import { useAction } from "@/lib/client/queries";
import type { InboxItem } from "@/lib/contracts/task-list";

export function NextAction({ slug, item: { kind, task } }: { slug: string; item: InboxItem }): ReactNode {
  const link = (href: string, label: string, variant?: "ghost"): ReactNode => (
    <ButtonLink size="sm" variant={variant} href={href} prefetch={false}>
      {label}
    </ButtonLink>
  );
  const viewRun = link(`/inspect/${task.id}`, "View run", "ghost");
  switch (kind) {
    case "adjudication":
      return link(`/inspect/${task.id}`, "Adjudicate");
    case "flagged":
      return (
        <>
          {viewRun}
          <Move id={task.id} action="reopen" label="Restore" done="Task restored" />
          <Move id={task.id} action="archive" label="Archive" done="Task archived" />
        </>
      );
    case "needs_goal":
      return viewRun;
    case "subgoals":
      return (
        <>
          <KeepSubgoals id={task.id} />
          {link(`/projects/${slug}/tasks/${task.id}`, "Review the list")}
        </>
      );
    case "stuck":
      return link(`/projects/${slug}/members`, "Invite or give a role");
  }
}

interface MoveProps {
  id: string;
  action: "reopen" | "archive";
  label: string;
  done: string;
}

/** Nobody holds a flagged task, so neither move loses work. */
function Move({ id, action, label, done }: MoveProps): ReactNode {
  const move = useAction(`POST /tasks/{id}/${action}`, () => toast.success(done));
  return (
    <Button
      size="sm"
      pending={move.isPending}
      onClick={() => move.mutate({ id }, { onError: (error) => toast.error(error.message) })}
    >
      {label}
    </Button>
  );
}
