import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { messageOf } from "@/components/accounts/form";
import { topicName } from "@/components/feedback/parts";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/lib/client/queries";
import type { PrecedentView } from "@/lib/contracts/feedback";
import { PrecedentDialog } from "./precedent-dialog";

const LAPSED: Record<string, string> = {
  changed: "Gold no longer holds this answer, so members do not see it.",
  suspended:
    "Its task is out of gold, so members do not see it. It returns if the task is approved with this answer.",
};
const HELD = {
  auditors: "Held back from auditors while its task could be audited.",
  members: "Held back from all but leads: its task is an exam or a hidden check.",
};

export function LeadControls({ precedent }: { precedent: PrecedentView }): ReactNode {
  const [editing, setEditing] = useState(false);
  const edit = useAction("PATCH /precedents/{id}", () => setEditing(false));
  const { id, lead, topic, answer, step } = precedent;
  const retired = lead?.status === "retired";
  const retire = useAction("PATCH /precedents/{id}", () =>
    toast.success(retired ? "Precedent restored" : "Precedent retired"),
  );
  if (!lead) return null;
  const follow = lead.gold !== undefined;
  return (
    <>
      {LAPSED[lead.status] && <Notice tone="warn">{LAPSED[lead.status]}</Notice>}
      {lead.status === "active" && lead.heldFrom && (
        <p className="text-xs text-muted">{HELD[lead.heldFrom]}</p>
      )}
      <div className="mt-auto flex gap-1 pt-1">
        <Button size="sm" onClick={() => setEditing(true)}>
          {follow ? "Update" : "Edit"}
        </Button>
        <Button
          size="sm"
          variant="ghost"
          pending={retire.isPending}
          onClick={() =>
            retire.mutate({ id, retired: !retired }, { onError: (error) => toast.error(messageOf(error)) })
          }
        >
          {retired ? "Restore" : "Retire"}
        </Button>
        <ButtonLink
          size="sm"
          variant="ghost"
          prefetch={false}
          href={`/inspect/${lead.taskId}${step ? `?step=${step.index + 1}` : ""}`}
        >
          View the task
        </ButtonLink>
      </div>
      {editing && (
        <PrecedentDialog
          title={follow ? "Update the precedent" : "Edit the precedent"}
          description={
            follow
              ? `${topicName(topic)} was “${answer.text}”. Saving takes gold’s answer, “${lead.gold}”, so reword it to match.`
              : `${topicName(topic)} is “${answer.text}”.`
          }
          action="Save"
          wording={precedent}
          request={edit}
          onSave={(wording) => edit.mutate({ id, ...wording, follow })}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}
