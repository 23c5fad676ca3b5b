import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Form } from "@/components/accounts/form";
import { UnsavedBar } from "@/components/projects/unsaved-bar";
import { type Editing, NumberRow, SwitchRow } from "@/components/projects/value-rows";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { useAction } from "@/lib/client/queries";
import type { TrainingRules } from "@/lib/domain/training/rules";

export function RulesForm({ rules }: { rules: TrainingRules }): ReactNode {
  const { slug } = useProject();
  const [changes, setChanges] = useState<Partial<TrainingRules>>({});
  const save = useAction("PATCH /projects/{slug}/training", () => toast.success("Rules saved"));
  const editing: Editing<TrainingRules> = {
    settings: { ...rules, ...changes },
    change: (more) => setChanges({ ...changes, ...more }),
  };
  const percent = { ...editing, unit: "percent", max: 100, step: 0.1 };

  function discard(): void {
    setChanges({});
    save.reset();
  }

  return (
    <Form onSubmit={() => save.mutate({ slug, ...changes }, { onSuccess: discard })}>
      <div className="grid items-start gap-4 xl:grid-cols-2 [&_section>div]:sm:grid-cols-[1fr_9rem]">
        <Card flush title="Qualification">
          <SwitchRow
            {...editing}
            name="qualify"
            label="Newcomers must qualify"
            help="It applies to whoever joins, and to members who have submitted nothing yet."
          />
          <NumberRow
            {...editing}
            name="practiceTasks"
            label="Practice"
            unit="tasks"
            max={50}
            help="After each, they see the trusted answers and the reasons. It is not scored."
          />
          <NumberRow
            {...editing}
            name="examTasks"
            label="Exam"
            unit="tasks"
            min={1}
            max={50}
            help="They are told their score at the end, but not the answers."
          />
          <NumberRow
            {...percent}
            name="examPercent"
            label="Pass mark"
            help="The share of their answers that must match. Step labels must also reach it alone."
          />
        </Card>
        <Card flush title="Hidden checks">
          <NumberRow
            {...percent}
            name="checkPercent"
            label="Share of new tasks"
            help="How often an annotator or reviewer gets a trusted task that looks like real work. 0 turns checks off."
          />
          <NumberRow
            {...editing}
            name="checkWindow"
            label="Scored together"
            unit="checks"
            min={1}
            max={100}
            help="A person’s latest checks make one score. With few, one hard run can pause a careful person."
          />
          <NumberRow
            {...percent}
            name="checkBarPercent"
            label="Pause below"
            help="They give back what they hold, and get nothing more until you let them carry on."
          />
        </Card>
      </div>
      {JSON.stringify(editing.settings) !== JSON.stringify(rules) && (
        <UnsavedBar save={save} action="Save rules" onDiscard={discard} />
      )}
    </Form>
  );
}
