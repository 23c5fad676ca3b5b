import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useAction } from "@/lib/client/queries";
import type { EnvironmentView } from "@/lib/contracts/environments";
import { EndpointDialog } from "./endpoint-dialog";

interface EnvironmentDialogProps {
  environment?: EnvironmentView;
  onSaved(id: string): void;
  onClose(): void;
}

export function EnvironmentDialog({ environment, onSaved, onClose }: EnvironmentDialogProps): ReactNode {
  function done({ id }: EnvironmentView): void {
    onClose();
    onSaved(id);
  }
  const add = useAction("POST /admin/environments", done);
  const change = useAction("PATCH /admin/environments/{id}", done);
  return (
    <EndpointDialog
      noun="environment"
      stored={environment}
      description="A project's runs, with their metadata, are sent to this address once its lead chooses it."
      hints={{
        address: "What comes before /describe, /restore, /rollout and /check.",
        concurrency: "Across all projects.",
      }}
      request={environment ? change : add}
      onSave={(fields, text) => {
        const given = { ...fields, timeoutMs: Math.round(Number(text("seconds")) * 1000) };
        if (environment) change.mutate({ id: environment.id, ...given });
        else add.mutate(given);
      }}
      onClose={onClose}
    >
      <Field label="Seconds for one call" hint="Enough to restore a run and roll it out to the end.">
        <Input
          name="seconds"
          type="number"
          required
          min={0.1}
          max={3600}
          step="any"
          defaultValue={(environment?.timeoutMs ?? 300_000) / 1000}
        />
      </Field>
    </EndpointDialog>
  );
}
