import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useAction } from "@/lib/client/queries";
import type { EndpointView } from "@/lib/contracts/models";
import { EndpointDialog } from "./endpoint-dialog";

export function ModelDialog({ endpoint, onClose }: { endpoint?: EndpointView; onClose(): void }): ReactNode {
  const add = useAction("POST /admin/models", onClose);
  const change = useAction("PATCH /admin/models/{id}", onClose);
  return (
    <EndpointDialog
      noun="endpoint"
      stored={endpoint}
      description="Runs, screenshots and guidelines are sent to this address whenever a lead of any project uses it."
      hints={{
        address: "What comes before /chat/completions. It usually ends in /v1.",
        concurrency: "Across all judges.",
      }}
      request={endpoint ? change : add}
      onSave={(fields, text) => {
        const given = { ...fields, model: text("model") };
        if (endpoint) change.mutate({ id: endpoint.id, ...given });
        else add.mutate(given);
      }}
      onClose={onClose}
    >
      <Field label="Model" hint="Its id, as the provider spells it.">
        <Input name="model" required maxLength={200} spellCheck={false} defaultValue={endpoint?.model} />
      </Field>
    </EndpointDialog>
  );
}
