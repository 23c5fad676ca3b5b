import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { messageOf } from "@/components/accounts/form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { isPlainEnter } from "@/components/workspace/fields/composing";

export const MAX_CHARS = 5000;

/** What was typed into a dialog that was closed unsent, as to look at the step again. */
const unsent = new Map<string, string>();

interface WriteDialogProps {
  /** Names what is being written about, so that its draft comes back. */
  about: string;
  title: string;
  description: ReactNode;
  label: string;
  action: string;
  maxChars?: number;
  send(text: string): Promise<unknown>;
  onClose(): void;
  children?: ReactNode;
}

export function WriteDialog({
  about,
  label,
  action,
  maxChars = MAX_CHARS,
  send,
  onClose,
  children,
  ...heading
}: WriteDialogProps): ReactNode {
  const [text, setText] = useState(unsent.get(about) ?? "");
  const client = useQueryClient();
  const sending = useMutation({
    mutationFn: () => send(text),
    networkMode: "always",
    onSuccess() {
      unsent.delete(about);
      onClose();
      void client.invalidateQueries();
    },
  });
  const submit = (): void => void (sending.isPending || sending.mutate());
  return (
    <Dialog
      open
      onOpenChange={onClose}
      {...heading}
      footer={
        <>
          <Button onClick={onClose}>Close</Button>
          <Button variant="primary" keys="Enter" pending={sending.isPending} onClick={submit}>
            {action}
          </Button>
        </>
      }
    >
      <Field label={label} error={sending.error && messageOf(sending.error)}>
        <Textarea
          value={text}
          maxLength={maxChars}
          className="min-h-20"
          onChange={({ target }) => {
            setText(target.value);
            unsent.set(about, target.value);
          }}
          onKeyDown={(event) => {
            if (!isPlainEnter(event)) return;
            event.preventDefault();
            submit();
          }}
        />
      </Field>
      {children}
    </Dialog>
  );
}
