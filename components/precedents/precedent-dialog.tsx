import { type ReactNode, useId } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { MAX_CHARS } from "@/components/feedback/write-dialog";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";

export interface Wording {
  title: string;
  reasoning: string;
}

interface PrecedentDialogProps {
  title: string;
  description: string;
  action: string;
  wording: Partial<Wording>;
  request?: { isPending: boolean; error: Error | null };
  onSave(wording: Wording): void;
  onClose(): void;
  /** One more button. */
  children?: ReactNode;
}

export function PrecedentDialog(props: PrecedentDialogProps): ReactNode {
  const { title, description, action, wording, request, onSave, onClose, children } = props;
  const form = useId();
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description={description}
      footer={
        <>
          <span className="mr-auto">{children}</span>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={form} variant="primary" keys="Ctrl Enter" pending={request?.isPending}>
            {action}
          </Button>
        </>
      }
    >
      <Form
        id={form}
        onSubmit={(text, element) => {
          const reasoning = element.querySelector("textarea");
          // A required box accepts spaces alone.
          if (reasoning) reasoning.value = reasoning.value.trim();
          if (element.reportValidity() && !request?.isPending)
            onSave({ title: text("title").trim(), reasoning: text("reasoning").trim() });
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
          event.preventDefault();
          event.currentTarget.requestSubmit();
        }}
      >
        <Field label="Title" hint="The rule in one line. People see it beside the field while they label.">
          <Input
            name="title"
            required
            pattern=".*\S.*"
            maxLength={140}
            autoComplete="off"
            defaultValue={wording.title}
          />
        </Field>
        <Field label="Reasoning" hint="Every member can read this, with the goal and the step.">
          <Textarea
            name="reasoning"
            required
            maxLength={MAX_CHARS}
            className="min-h-24"
            defaultValue={wording.reasoning}
          />
        </Field>
        <FormError error={request?.error ?? null} />
      </Form>
    </Dialog>
  );
}
