"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/lib/client/queries";
import type { LeadAction } from "@/lib/domain/workflow/states";
import { type ActionWords, describeAction } from "./describe-action";
import type { DetailedTask } from "./detail";
import { Reassign } from "./reassign";

export function TaskActions({ task }: { task: DetailedTask }): ReactNode {
  return (
    <Card title="Actions" flush>
      <ul className="divide-y divide-line">
        {task.detail.actions.map((action) => {
          const words = describeAction(action, task);
          return (
            <li key={action} className="space-y-1.5 px-4 py-3">
              {action === "reassign" ? (
                <Reassign task={task} words={words} />
              ) : (
                <Move id={task.id} action={action} words={words} />
              )}
              <p className="text-[13px] text-muted">{words.explanation}</p>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

interface MoveProps {
  id: string;
  action: Exclude<LeadAction, "reassign">;
  words: ActionWords;
}

function Move({ id, action, words }: MoveProps): ReactNode {
  const [confirming, setConfirming] = useState(false);
  const move = useAction(`POST /tasks/{id}/${action}`, () => {
    setConfirming(false);
    toast.success(words.done);
  });
  const run = (): void => move.mutate({ id }, { onError: (error) => toast.error(error.message) });
  return (
    <>
      <Button size="sm" pending={move.isPending} onClick={words.loses ? () => setConfirming(true) : run}>
        {words.label}
      </Button>
      <Dialog
        open={confirming}
        onOpenChange={setConfirming}
        title={`${words.label}?`}
        description={words.explanation}
        footer={
          <>
            <Button onClick={() => setConfirming(false)}>Cancel</Button>
            <Button variant="danger" pending={move.isPending} onClick={run}>
              {words.label}
            </Button>
          </>
        }
      >
        <Notice tone="warn">{words.loses}</Notice>
      </Dialog>
    </>
  );
}
