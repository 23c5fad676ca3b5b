import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { isPlainEnter } from "../fields/composing";
import { useAttempt } from "./use-attempt";

export function FlagDialog({
  onFlag,
  onClose,
}: {
  onFlag(reason: string): Promise<void>;
  onClose(): void;
}): ReactNode {
  const [reason, setReason] = useState("");
  const { attempt, pending, error, fail } = useAttempt();
  const send = (): void =>
    reason.trim() ? attempt(() => onFlag(reason).then(onClose)) : fail("Say what is broken.");
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Flag this task"
      description="It leaves the queue until a lead has looked at it."
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" keys="Enter" pending={pending} onClick={send}>
            Flag the task
          </Button>
        </>
      }
    >
      <Field label="What is broken?" error={error}>
        <Textarea
          value={reason}
          maxLength={2000}
          onChange={(event) => setReason(event.target.value)}
          onKeyDown={(event) => {
            if (!isPlainEnter(event)) return;
            event.preventDefault();
            send();
          }}
        />
      </Field>
    </Dialog>
  );
}
