import { CheckCheck } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useForks } from "@/components/branches/use-forks";
import { Said } from "@/components/comparison/answer";
import { PanelFooter, Standing } from "@/components/comparison/panel";
import { railMarks } from "@/components/comparison/rail-marks";
import { RowList } from "@/components/comparison/row-list";
import { railLabels, SIDES } from "@/components/comparison/rows";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { Frame } from "@/components/workspace/frame";
import { useApi } from "@/lib/client/queries";
import { disputed } from "@/lib/domain/review/compare";
import { count } from "@/lib/domain/wording";
import { type Inspection, READ_ONCE } from "./inspection";
import { rulingExtras } from "./ruling-controls";
import { type Case, useRulings } from "./use-rulings";
import { useSteps } from "./use-steps";
import { WithheldLabels } from "./withheld-labels";

const CAUSES = {
  reviewer: "The review did not settle this task.",
  annotators: "Its annotators differ. The commoner answer is on the left.",
  auditor: "An audit differs from the gold.",
  none: "There is no second opinion. Overrule any answer, or approve them as they stand.",
};

function standingOf({ against, mayAdjudicate }: Case, open: number): string[] {
  if (!mayAdjudicate) {
    return [
      "You worked on this task, so another lead adjudicates it.",
      "A lead rules on their own work only when every lead had a hand in it.",
    ];
  }
  const lead =
    open > 0
      ? `${count(open, "answer")} still ${open === 1 ? "needs" : "need"} a ruling.`
      : "Nothing is open. Approving makes this gold.";
  return [lead, CAUSES[against ?? "none"]];
}

function Adjudication({
  sheet,
  frame,
  usesForks,
  matter,
  leadId,
}: Inspection & { matter: Case; leadId: string }): ReactNode {
  const rulings = useRulings(frame.taskId, leadId, sheet, matter);
  const { cells, cursor, names, open } = rulings;
  const labels = useMemo(() => railLabels(sheet, cells), [sheet, cells]);
  const disputeMark = railMarks({
    sheet,
    names,
    differences: disputed(matter.rows),
    isClosed: (path) => !open.has(path),
  });
  const forks = useForks({
    ...frame,
    enabled: usesForks,
    step: cursor.step,
    brief: true,
    answersTo: (path) =>
      SIDES.map((side) => ({
        by: names[side] ?? side,
        cell: matter.rows.find((row) => row.path === path)?.[side],
      })),
  });
  return (
    <Frame
      {...frame}
      step={cursor.step}
      onStep={cursor.showStep}
      labels={labels}
      railMark={(step) => (
        <span className="flex shrink-0 flex-col items-end gap-0.5 empty:hidden">
          {disputeMark(step)}
          {forks.railMark(step)}
        </span>
      )}
      cells={cells}
      evidence={cursor.evidence}
    >
      <Standing good={matter.mayAdjudicate && open.size === 0} sentences={standingOf(matter, open.size)} />
      {matter.note && (
        <div tabIndex={0} className="max-h-28 shrink-0 overflow-y-auto border-b px-3 py-2 -outline-offset-2">
          <Said by={`${names.reviewer}’s note`}>{matter.note}</Said>
        </div>
      )}
      <RowList
        sheet={sheet}
        names={names}
        cursor={cursor}
        main={{ title: "To rule on", rows: rulings.main }}
        folds={rulings.folds}
        extras={(row) => rulingExtras(row, sheet, rulings)}
        empty={
          <EmptyState
            icon={CheckCheck}
            title="No answer is disputed"
            description="You can still overrule any of those below."
          />
        }
      />
      {forks.panel}
      <PanelFooter error={rulings.error}>
        {matter.mayAdjudicate ? (
          <Button
            variant={open.size > 0 ? "secondary" : "primary"}
            className="self-end"
            keys="Enter"
            pending={rulings.sending}
            onClick={rulings.approve}
          >
            {open.size > 0 ? "Next open answer" : "Approve"}
          </Button>
        ) : (
          <ButtonLink href={frame.backHref} className="self-end">
            Back to the inbox
          </ButtonLink>
        )}
      </PanelFooter>
    </Frame>
  );
}

function RunAlone({ sheet, frame, children }: Inspection & { children: ReactNode }): ReactNode {
  const [step, setStep] = useSteps(sheet.reasoned.length);
  return (
    <Frame {...frame} step={step} onStep={setStep} labels={[]}>
      {children}
    </Frame>
  );
}

export function AdjudicationView(inspection: Inspection): ReactNode {
  const [acknowledge, setAcknowledge] = useState(false);
  const query = useApi(
    "GET /tasks/{id}/adjudication",
    { id: inspection.frame.taskId, acknowledge },
    READ_ONCE,
  );
  const me = useApi("GET /me", {}, { staleTime: Infinity });
  if (query.data && me.data) return <Adjudication {...inspection} matter={query.data} leadId={me.data.id} />;
  const waiting = (
    <WithheldLabels query={query.data ? me : query} onAcknowledge={() => setAcknowledge(true)} />
  );
  // A frame that came and went while loading would use up the step in the address.
  return query.error ? <RunAlone {...inspection}>{waiting}</RunAlone> : <main>{waiting}</main>;
}
