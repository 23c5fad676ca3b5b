"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { SubgoalDrafter } from "@/components/judges/subgoal-drafter";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/lib/client/queries";
import type { Subgoal } from "@/lib/domain/trajectory/subgoals";
import { count } from "@/lib/domain/wording";
import type { DetailedTask } from "./detail";
import { SubgoalFields } from "./subgoal-fields";

export function GoalForm({ task, onClose }: { task: DetailedTask; onClose?: () => void }): ReactNode {
  const { slug } = useProject();
  const { goal, usesSubgoals } = task.detail;
  const missing = task.state === "needs_goal";
  const [text, setText] = useState(goal.text);
  const [subgoals, setSubgoals] = useState(goal.subgoals);
  const [beforeDraft, setBeforeDraft] = useState<Subgoal[]>();
  const [confirming, setConfirming] = useState(false);
  const save = useAction("PUT /tasks/{id}/goal", ({ reopened }) => {
    toast.success(`Goal saved. ${count(reopened, "task")} took the new version.`);
    onClose?.();
  });

  const listChanged = JSON.stringify(subgoals) !== JSON.stringify(goal.subgoals);
  const ready = text.trim() !== "" && (text !== goal.text || listChanged);
  function send(): void {
    setConfirming(false);
    save.mutate({ id: task.id, text, subgoals: listChanged ? subgoals : undefined });
  }

  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (missing) send();
        else setConfirming(true);
      }}
    >
      <Field label="What was the agent asked to do?">
        <Textarea autoFocus={!missing} value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
      {usesSubgoals && (
        <>
          <SubgoalDrafter
            slug={slug}
            goal={text}
            drafted={beforeDraft !== undefined}
            onDraft={(draft) => {
              setBeforeDraft(subgoals);
              setSubgoals(draft);
            }}
            onDiscard={() => {
              setSubgoals(beforeDraft ?? subgoals);
              setBeforeDraft(undefined);
            }}
          />
          <SubgoalFields goal={text} subgoals={subgoals} onChange={setSubgoals} />
        </>
      )}
      {save.error && <Notice tone="error">{save.error.message}</Notice>}
      <div className="flex justify-end gap-2">
        {onClose && <Button onClick={onClose}>Cancel</Button>}
        <Button type="submit" variant="primary" disabled={!ready} pending={save.isPending}>
          {missing ? "Save goal" : "Save as a new version"}
        </Button>
      </div>
      <Dialog
        open={confirming}
        onOpenChange={setConfirming}
        title="Start this goal's unapproved tasks again?"
        description="Every unapproved run of this goal returns to the queue, and the work done on it stops counting. Approved runs keep the version that they were labelled against."
        footer={
          <>
            <Button onClick={() => setConfirming(false)}>Cancel</Button>
            <Button variant="danger" onClick={send}>
              Save and start again
            </Button>
          </>
        }
      />
    </form>
  );
}
