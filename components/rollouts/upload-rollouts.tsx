"use client";

import { Upload } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { toast } from "sonner";
import { Form, FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { useUpload } from "@/components/signals/use-upload";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { describeRollouts, nameFromFile } from "@/lib/client/upload-report";

const EXAMPLE = `{"trajectoryId": "run-17", "step": 3, "branch": "factual", "return": 0}
{"trajectoryId": "run-17", "step": 3, "branch": "go back", "return": 1}`;

interface UploadRolloutsProps {
  /** With the id of the signal that took them. */
  onUploaded?(signalId: string): void;
}

function UploadDialog({ onUploaded, onClose }: UploadRolloutsProps & { onClose(): void }): ReactNode {
  const { slug } = useProject();
  const { mutateAsync, reset, error, isPending } = useUpload("POST /projects/{slug}/rollouts", slug);
  const [file, setFile] = useState<File>();
  const [name, setName] = useState<string>();
  const form = useId();
  const named = name ?? nameFromFile(file?.name ?? "");

  // Awaited, since the first upload may take this dialog off the page before a callback could run.
  async function send(): Promise<void> {
    const report = file && (await mutateAsync({ file, name: named }).catch(() => undefined));
    if (!report) return;
    toast.success(describeRollouts(report));
    onUploaded?.(report.signal.id);
    onClose();
  }

  return (
    <Dialog
      open
      size="lg"
      onOpenChange={onClose}
      title="Upload rollouts"
      description="Rollouts made elsewhere, as JSON Lines, a JSON array or CSV. Steps count from 0, and the branch “factual” takes the recorded action."
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={form} variant="primary" pending={isPending}>
            Upload
          </Button>
        </>
      }
    >
      <Form id={form} onSubmit={() => void send()}>
        <pre className="rounded-md border bg-sunken px-3 py-2 font-mono text-xs/5 whitespace-pre-wrap">
          {EXAMPLE}
        </pre>
        <Field label="File" hint="A rollout may also hold its “steps”, which are kept without their images.">
          <Input
            required
            type="file"
            className="cursor-pointer overflow-hidden pl-0 file:mr-3 file:h-full file:border-r file:bg-sunken file:px-3 file:font-medium"
            // So that the same file can be chosen again once it is corrected.
            onClick={({ currentTarget }) => (currentTarget.value = "")}
            onChange={({ target }) => {
              reset();
              setFile(target.files?.[0]);
            }}
          />
        </Field>
        <Field
          label="Signal name"
          hint="Under the name of an earlier upload, the file replaces its rollouts from the same steps."
        >
          <Input required maxLength={100} value={named} onChange={({ target }) => setName(target.value)} />
        </Field>
        <FormError error={error} />
      </Form>
    </Dialog>
  );
}

/** A button, with its dialog. */
export function UploadRollouts({ onUploaded }: UploadRolloutsProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Upload /> Upload rollouts
      </Button>
      {open && <UploadDialog onUploaded={onUploaded} onClose={() => setOpen(false)} />}
    </>
  );
}
