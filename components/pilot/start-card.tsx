import type { ReactNode } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useAction } from "@/lib/client/queries";

const STAGES = [
  ["Everyone labels", "All members with a labeling role get the same runs, blind. Real work waits."],
  ["You go through the differences", "Rule on each, and fix the guidelines or the rubric to match."],
  ["Real work starts", "The runs are gold, and each person sees where they were overruled and why."],
];

export function StartCard({ again }: { again: boolean }): ReactNode {
  const { slug } = useProject();
  const start = useAction("POST /projects/{slug}/pilot");
  return (
    <Card title={again ? "Run another pilot" : "Run a pilot"}>
      <ol className="mb-5 grid gap-4 sm:grid-cols-3">
        {STAGES.map(([title, text], index) => (
          <li key={title} className="flex gap-3">
            <span
              aria-hidden
              className="grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent"
            >
              {index + 1}
            </span>
            <p className="text-[13px] text-muted">
              <span className="block text-sm/6 font-medium text-ink">{title}</span>
              {text}
            </p>
          </li>
        ))}
      </ol>
      <Form onSubmit={(text) => start.mutate({ slug, runs: Number(text("runs")) })}>
        <div className="flex items-end gap-3">
          <Field label="Runs">
            <Input name="runs" type="number" required min={1} max={50} defaultValue={5} className="w-20" />
          </Field>
          <Button type="submit" variant="primary" pending={start.isPending}>
            Start the pilot
          </Button>
          <p className="pb-1.5 text-[13px] text-muted">
            They are drawn at random from the head of the queue, from different goals.
          </p>
        </div>
        <FormError error={start.error} />
      </Form>
    </Card>
  );
}
