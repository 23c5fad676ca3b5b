"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { useAction } from "@/lib/client/queries";
import type { DetailedTask } from "./detail";
import { PRIORITY_HINT, PriorityInput } from "./priority-input";

export function TaskPriority({ task: { id, project, detail } }: { task: DetailedTask }): ReactNode {
  const [typed, setTyped] = useState(String(detail.priority));
  const save = useAction("POST /projects/{slug}/tasks/bulk", () => toast.success("Priority set"));
  function submit(event: FormEvent): void {
    event.preventDefault();
    save.mutate({ slug: project, action: "prioritise", ids: [id], priority: Number(typed) });
  }
  return (
    <Card>
      <form onSubmit={submit}>
        <Field label="Priority" hint={PRIORITY_HINT} error={save.error?.message}>
          <div className="flex gap-2">
            <PriorityInput value={typed} onChange={({ target }) => setTyped(target.value)} />
            <Button type="submit" pending={save.isPending} disabled={typed === String(detail.priority)}>
              Set
            </Button>
          </div>
        </Field>
      </form>
    </Card>
  );
}
