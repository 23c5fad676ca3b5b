import { type ReactNode, useId, useState } from "react";
import { Form, FormError } from "@/components/accounts/form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Checkbox, Input, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useAction, useApi } from "@/lib/client/queries";
import type { JudgeView } from "@/lib/contracts/judges";
import { type JudgeScope, MOST_SAMPLES, SCOPES } from "@/lib/domain/judges/terms";
import { count, number } from "@/lib/domain/wording";
import { SCOPE_NAMES, times } from "./words";

const USES: Record<JudgeScope, string> = {
  tuning: "The gold of about three quarters of the goals. Run it as often as you like.",
  "held-back": "The gold of the other goals, for a final score.",
  unlabelled: "For suggestions, queue order and estimates.",
};

interface StartDialogProps {
  judge: JudgeView;
  heldBack: number;
  onClose(): void;
}

export function StartDialog({ judge, heldBack, onClose }: StartDialogProps): ReactNode {
  const { id, name, endpoint } = judge;
  const form = useId();
  const [scope, setScope] = useState<JudgeScope>("tuning");
  const sizes = useApi("GET /judges/{id}/scopes", { id }, { gcTime: 0 });
  const start = useAction("POST /judges/{id}/runs", onClose);
  const sizeOf = (wanted: JudgeScope): { runs: number; judged: number } | undefined =>
    sizes.data?.scopes.find((each) => each.scope === wanted);
  const size = sizeOf(scope);
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Run ${name}`}
      description={`Runs, ${judge.screenshots ? "screenshots, " : ""}the rubric and the guidelines are sent to ${endpoint?.name}.`}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            form={form}
            variant="primary"
            disabled={size?.runs === 0}
            pending={start.isPending}
          >
            Start
          </Button>
        </>
      }
    >
      <Form
        id={form}
        onSubmit={(text) =>
          start.mutate({ id, scope, samples: Number(text("samples")), budget: Number(text("budget")) })
        }
      >
        <FormError error={start.error ?? sizes.error} />
        <Field
          label="What to judge"
          hint={
            <>
              {USES[scope]}
              {size && size.judged > 0 && ` This version has judged ${number(size.judged)} of them already.`}
            </>
          }
        >
          <Select value={scope} onChange={({ target }) => setScope(target.value as JudgeScope)}>
            {SCOPES.map((each) => (
              <option key={each} value={each}>
                {SCOPE_NAMES[each]}
                {sizes.data && ` (${count(sizeOf(each)?.runs ?? 0, "run")})`}
              </option>
            ))}
          </Select>
        </Field>
        {scope === "held-back" && (
          <Notice
            tone="warn"
            title={
              heldBack > 0
                ? `This split has been scored ${times(heldBack)}, ${times(judge.heldBack)} by this judge`
                : "This split has never been scored"
            }
          >
            Each scoring is counted. If you choose a prompt by this split, its figures flatter the judge.
            <Checkbox required label="I have finished tuning" className="mt-2" />
          </Notice>
        )}
        <div className="grid grid-cols-2 gap-4">
          <Field label="Samples" hint="Judgments of each run. The first is the one that is scored.">
            <Input name="samples" type="number" required min={1} max={MOST_SAMPLES} defaultValue={1} />
          </Field>
          <Field label="Token budget" hint="Sent and received. Judging pauses when it is spent.">
            <Input name="budget" type="number" required min={1} max={1e12} defaultValue={1_000_000} />
          </Field>
        </div>
      </Form>
    </Dialog>
  );
}
