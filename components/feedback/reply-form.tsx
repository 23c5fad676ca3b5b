import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { messageOf } from "@/components/accounts/form";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/lib/client/queries";
import type { TeamQuestion } from "@/lib/contracts/feedback";
import { MAX_CHARS } from "./write-dialog";

type Decision = "uphold" | "reject" | undefined;

const DONE = { uphold: "Appeal upheld. Gold has changed.", reject: "Appeal rejected" };

function warningOf({ exercise, askerBlind, kind }: TeamQuestion): string | undefined {
  if (exercise === "check")
    return "This was asked on a hidden check. Reply as you would on a real task: do not say that it is a check, and give none of its labels away.";
  if (exercise === "exam")
    return "This was asked in an exam. Explain the rule, and give none of its labels away.";
  if (askerBlind && kind === "question")
    return "They are still blind to this task. Explain the rule, and do not give its labels away.";
}

export function ReplyForm({ question }: { question: TeamQuestion }): ReactNode {
  const { id, kind, cannot } = question;
  const [reply, setReply] = useState("");
  const [decision, setDecision] = useState<Decision>();
  const sending = useAction("POST /questions/{id}/reply", () =>
    toast.success(decision ? DONE[decision] : "Answer sent"),
  );
  function send(next: Decision): void {
    if (sending.isPending) return;
    setDecision(next);
    sending.mutate({ id, reply, decision: next });
  }
  const button = (text: string, its: Decision, variant?: "primary"): ReactNode => (
    <Button
      size="sm"
      variant={variant}
      keys={its ? undefined : "Ctrl Enter"}
      disabled={its && Boolean(cannot[its])}
      pending={sending.isPending && decision === its}
      onClick={() => send(its)}
    >
      {text}
    </Button>
  );

  if (cannot.reject) return <Notice>{cannot.reject}</Notice>;
  const warning = cannot.uphold ?? warningOf(question);
  return (
    <>
      {warning && <Notice tone="warn">{warning}</Notice>}
      <Field
        label="Your reply"
        error={sending.error && messageOf(sending.error)}
        hint={
          kind === "appeal" &&
          "Upholding makes their answer gold, with your reply as its note. Others who worked on the task can read that."
        }
      >
        <Textarea
          value={reply}
          maxLength={MAX_CHARS}
          onChange={({ target }) => setReply(target.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) => {
            if (kind === "question" && key === "Enter" && (ctrlKey || metaKey)) send(undefined);
          }}
        />
      </Field>
      <div className="flex gap-2">
        {kind === "question" && button("Send the answer", undefined, "primary")}
        {kind === "appeal" && button("Uphold", "uphold")}
        {kind === "appeal" && button("Reject", "reject")}
      </div>
    </>
  );
}
