"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Button, ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/lib/client/queries";
import type { ActionWords } from "./describe-action";
import type { DetailedTask } from "./detail";

export function Reassign({ task, words }: { task: DetailedTask; words: ActionWords }): ReactNode {
  const [open, setOpen] = useState(false);
  const [picked, setPicked] = useState<string>();
  const reassign = useAction("POST /tasks/{id}/reassign", () => {
    setOpen(false);
    toast.success(words.done);
  });
  const { candidates } = task.detail;
  const person = candidates.find(({ id }) => id === picked) ?? candidates[0];

  return (
    <>
      <Button size="sm" onClick={() => setOpen(true)}>
        {words.label}
      </Button>
      <Dialog
        open={open}
        onOpenChange={setOpen}
        title="Reassign this task"
        description={words.explanation}
        footer={
          <>
            <Button onClick={() => setOpen(false)}>Cancel</Button>
            {person ? (
              <Button
                variant="primary"
                pending={reassign.isPending}
                onClick={() => reassign.mutate({ id: task.id, userId: person.id })}
              >
                {words.label}
              </Button>
            ) : (
              <ButtonLink variant="primary" href={`/projects/${task.project}/members`}>
                Invite someone
              </ButtonLink>
            )}
          </>
        }
      >
        {person ? (
          <div className="space-y-3">
            <Field label="Give it to" error={reassign.error?.message}>
              <Select value={person.id} onChange={(event) => setPicked(event.target.value)}>
                {candidates.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </Select>
            </Field>
            {words.loses && <Notice tone="warn">{words.loses}</Notice>}
          </div>
        ) : (
          <Notice title="Nobody else can take it">
            It needs a member with the right role who has neither worked on this task nor seen its labels.
          </Notice>
        )}
      </Dialog>
    </>
  );
}
