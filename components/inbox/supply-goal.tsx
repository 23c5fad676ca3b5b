"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { useAction } from "@/lib/client/queries";
import type { TaskRow } from "@/lib/contracts/task-list";

export function SupplyGoal({ task }: { task: TaskRow }): ReactNode {
  const [text, setText] = useState("");
  const save = useAction("PUT /tasks/{id}/goal", () =>
    toast.success("Goal saved. The task is in the queue."),
  );
  return (
    <form
      className="flex items-start gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ id: task.id, text });
      }}
    >
      <Field
        label={<span className="sr-only">Goal of {task.trajectoryId}</span>}
        error={save.error?.message}
        className="flex-1"
      >
        <Textarea
          placeholder="What was the agent asked to do?"
          className="min-h-8"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      <Button type="submit" className="mt-1.5" disabled={!text.trim()} pending={save.isPending}>
        Save goal
      </Button>
    </form>
  );
}
