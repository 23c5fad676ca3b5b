import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/queries";
import type { ForkChoice, ForkJobView } from "@/lib/contracts/forks";
import {
  DEFAULT_FORK_SETTINGS,
  LEAST_ROLLOUTS,
  MOST_ALTERNATIVES,
  MOST_ROLLOUTS,
} from "@/lib/domain/forks/terms";
import { count } from "@/lib/domain/wording";
import { type NumberSpec, NumberFields } from "./number-fields";

const PREVIEW = "POST /projects/{slug}/forks/preview";

const SETTINGS = {
  factual: { label: "Recorded rollouts", min: LEAST_ROLLOUTS, max: MOST_ROLLOUTS },
  alternatives: { label: "Alternatives", min: 0, max: MOST_ALTERNATIVES },
  rollouts: { label: "Rollouts of each", min: LEAST_ROLLOUTS, max: MOST_ROLLOUTS },
} satisfies Record<string, NumberSpec>;

interface ForkDialogProps {
  slug: string;
  title: string;
  /** What to fork. */
  choice: ForkChoice;
  /** The signal's name to begin with. */
  into?: string;
  /** Fields that change the choice, shown first. */
  children?: ReactNode;
  onStarted?(job: ForkJobView): void;
  onClose(): void;
}

/** Asks for the settings, says what they would cost, and starts the job. */
export function ForkDialog({
  slug,
  title,
  choice,
  into = "",
  children,
  onStarted,
  onClose,
}: ForkDialogProps): ReactNode {
  const form = useId();
  const [settings, setSettings] = useState(DEFAULT_FORK_SETTINGS);
  const [signal, setSignal] = useState(into);
  const request = { slug, ...choice, ...settings, signal: signal.trim() || undefined };
  const preview = useQuery({
    queryKey: [PREVIEW, request],
    queryFn: ({ signal }) => api(PREVIEW, request, { signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const start = useAction("POST /projects/{slug}/forks", (job) => {
    onClose();
    onStarted?.(job);
  });
  const cost = preview.data;
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description="The environment restores the state before each step, takes the recorded action or another, and plays on to the end."
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={form} variant="primary" disabled={!cost} pending={start.isPending}>
            Start
          </Button>
        </>
      }
    >
      <Form
        id={form}
        onSubmit={(text) => start.mutate({ ...request, budget: Number(text("budget")) || undefined })}
      >
        {children}
        <NumberFields specs={SETTINGS} value={settings} onChange={setSettings} />
        <div className="grid grid-cols-2 gap-4">
          <Field label="Budget in calls" hint="The job pauses when it is spent.">
            <Input name="budget" type="number" min={1} max={2e9} placeholder={cost?.budget.toString()} />
          </Field>
          <Field label="Signal" hint="Where the rollouts are kept.">
            <Input
              maxLength={80}
              placeholder={cost?.signal}
              value={signal}
              onChange={({ target }) => setSignal(target.value)}
            />
          </Field>
        </div>
        <FormError error={preview.error ?? start.error} />
        {cost && (
          <Notice
            title={`${count(cost.steps, "step")} in ${count(cost.runs, "run")}: at most ${count(cost.calls, "call")} to the environment`}
          >
            Each call is one rollout. A step that was forked before gets only those that it lacks.
            {cost.withheld > 0 &&
              ` This leaves out ${count(cost.withheld, "task")} hidden from you while you label.`}
          </Notice>
        )}
        {choice.acknowledge && (
          <Notice tone="warn">
            You will never be given a blind pass on the tasks that this filter covers.
          </Notice>
        )}
      </Form>
    </Dialog>
  );
}
