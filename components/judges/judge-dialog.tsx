import { type ReactNode, useId } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Checkbox, Input, Select, Textarea } from "@/components/ui/input";
import { useAction } from "@/lib/client/queries";
import type { JudgeView } from "@/lib/contracts/judges";
import type { ModelChoice } from "@/lib/contracts/models";
import { MOST_JUDGE_PROBES } from "@/lib/domain/probes/terms";

interface JudgeDialogProps {
  judge?: JudgeView;
  models: ModelChoice[];
  hasChecks: boolean;
  onClose(): void;
}

export function JudgeDialog({ judge, models, hasChecks, onClose }: JudgeDialogProps): ReactNode {
  const { slug } = useProject();
  const form = useId();
  const add = useAction("POST /projects/{slug}/judges", onClose);
  const change = useAction("PATCH /judges/{id}", onClose);
  const request = judge ? change : add;

  function save(text: (name: string) => string): void {
    const settings = {
      endpointId: text("endpointId"),
      instructions: text("instructions"),
      screenshots: text("screenshots") === "on",
      reference: text("reference") === "on",
      probes: Number(text("probes")),
    };
    if (judge) change.mutate({ id: judge.id, ...settings });
    else add.mutate({ slug, name: text("name"), ...settings });
  }

  return (
    <Dialog
      open
      size="lg"
      onOpenChange={onClose}
      title={judge ? `Edit ${judge.name}` : "New judge"}
      description={
        judge?.version && "After a change, the next run makes a new version, which is scored apart."
      }
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={form} variant="primary" pending={request.isPending}>
            {judge ? "Save" : "Add judge"}
          </Button>
        </>
      }
    >
      <Form id={form} onSubmit={save}>
        <FormError error={request.error} />
        <div className="flex gap-4 *:flex-1">
          {!judge && (
            <Field label="Name">
              <Input name="name" required maxLength={80} autoComplete="off" />
            </Field>
          )}
          <Field label="Endpoint">
            <Select name="endpointId" required defaultValue={judge?.endpoint?.id}>
              {models.map(({ id, name, model }) => (
                <option key={id} value={id}>
                  {name} ({model})
                </option>
              ))}
            </Select>
          </Field>
        </div>
        <Field label="Instructions" hint="Optional. The prompt already holds the rubric and the guidelines.">
          <Textarea
            name="instructions"
            maxLength={20_000}
            className="min-h-36"
            defaultValue={judge?.instructions}
          />
        </Field>
        <div className="grid gap-4 sm:grid-cols-2">
          <Checkbox
            name="screenshots"
            label="Send screenshots"
            hint="Turn it off for a model that reads only text."
            defaultChecked={judge?.screenshots ?? true}
          />
          <Checkbox
            name="reference"
            label="Send the reference answer"
            hint="Turn it off if the judge will have none in training."
            defaultChecked={judge?.reference ?? true}
          />
        </div>
        {(hasChecks || !!judge?.probes) && (
          <Field
            label="Probes for each run"
            hint="How many of the environment's checks it may call before it decides; 0 for none. Each turn sends the whole run again."
          >
            <Input
              name="probes"
              type="number"
              required
              min={0}
              max={MOST_JUDGE_PROBES}
              className="max-w-24"
              defaultValue={judge?.probes ?? 0}
            />
          </Field>
        )}
      </Form>
    </Dialog>
  );
}
