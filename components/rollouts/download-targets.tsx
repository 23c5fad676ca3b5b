"use client";

import { Download } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { download } from "@/components/exports/download";
import { BlindNotices } from "@/components/exports/export-notices";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { apiUrl } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { DEFAULT_LAMBDA } from "@/lib/domain/credit/terms";
import { count } from "@/lib/domain/wording";

function TargetsDialog({ signalId, onClose }: { signalId: string; onClose(): void }): ReactNode {
  const { slug } = useProject();
  const { data, error } = useApi("GET /projects/{slug}/targets/summary", { slug, signalId }, { gcTime: 0 });
  const [lambda, setLambda] = useState(String(DEFAULT_LAMBDA));
  const form = useId();

  function save(): void {
    const acknowledge = data?.forfeitsPasses;
    download(apiUrl("GET /projects/{slug}/targets", { slug, signalId, lambda: Number(lambda), acknowledge }));
    onClose();
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Training targets"
      description="One JSON line for each forked step: its text, promise, progress, advantage and effect. What the rollouts did not measure is null."
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={form} variant="primary" disabled={!data?.tasks}>
            Download{data && ` ${count(data.tasks, "run")}`}
          </Button>
        </>
      }
    >
      <Form id={form} onSubmit={save}>
        <Field
          label="Lambda"
          hint="At 0, an advantage is the step’s own progress. At 1, later steps count in full."
        >
          <Input
            required
            type="number"
            min={0}
            max={1}
            step="any"
            className="max-w-28"
            value={lambda}
            onChange={({ target }) => setLambda(target.value)}
          />
        </Field>
        {data && <BlindNotices {...data} />}
        <FormError error={error} />
      </Form>
    </Dialog>
  );
}

/** A button, with its dialog. */
export function DownloadTargets({ signalId }: { signalId: string }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Download /> Training targets
      </Button>
      {open && <TargetsDialog signalId={signalId} onClose={() => setOpen(false)} />}
    </>
  );
}
