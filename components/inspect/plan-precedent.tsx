import { Scale } from "lucide-react";
import type { ReactNode } from "react";
import { PrecedentDialog, type Wording } from "@/components/precedents/precedent-dialog";
import { Button } from "@/components/ui/button";
import type { Value } from "@/lib/domain/cells/cell";
import { questionAt, type Sheet } from "@/lib/domain/cells/sheet";
import { rulingInWords } from "./make-precedent";
import { plannedAt, plannedKey } from "./planned-precedents";
import type { Rulings } from "./use-rulings";

interface PlanPrecedentProps {
  path: string;
  /** Undefined until it is ruled on. */
  value: Value | undefined;
  sheet: Sheet;
  rulings: Rulings;
}

/** Under the selected ruling: writes the precedent that it becomes once the task is approved. */
export function PlanPrecedent({ path, value, sheet, rulings }: PlanPrecedentProps): ReactNode {
  const { draft, planning, setPlanning } = rulings;
  const planned = plannedAt(draft.texts, path);
  const question = questionAt(sheet, path);
  const label = planned ? "Edit the precedent" : "Make a precedent";
  function keep(wording?: Wording): void {
    draft.write(plannedKey(path), wording ? JSON.stringify(wording) : "");
    setPlanning(false);
  }
  return (
    <>
      <Button
        size="sm"
        variant="ghost"
        keys="Shift P"
        className="-ml-1 self-start px-1.5! pr-2.5!"
        onClick={() => setPlanning(true)}
      >
        <Scale /> {label}
      </Button>
      {planning && question && (
        <PrecedentDialog
          title={label}
          description={`${rulingInWords(sheet, question, value)} It becomes a precedent when you approve the task.`}
          action="Keep"
          wording={planned ?? { reasoning: draft.texts[path] }}
          onSave={keep}
          onClose={() => setPlanning(false)}
        >
          {planned && (
            <Button variant="danger" onClick={() => keep()}>
              Discard
            </Button>
          )}
        </PrecedentDialog>
      )}
    </>
  );
}
