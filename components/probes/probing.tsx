import { type ReactNode, useState } from "react";
import { subjectName } from "@/components/comparison/rows";
import { Keys } from "@/components/workspace/help/keys";
import type { Labeling } from "@/components/workspace/labeling/use-labeling";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { EnvironmentCheck } from "@/lib/domain/environment/protocol";
import { ProbeDialog } from "./probe-dialog";

const LABEL = "Probe the final state";

interface ProbingProps {
  labeling: Labeling;
  passId: string;
  checks: EnvironmentCheck[];
}

/** The key and the button that open the checks. Only a pass that has checks fetches this code. */
export function Probing({ labeling, passId, checks }: ProbingProps): ReactNode {
  const [open, setOpen] = useState(false);
  const show = (): void => setOpen(true);
  useShortcuts([{ id: "task.probe", keys: ["l"], label: LABEL, group: "Task", run: show }]);
  const { question, board, mayEdit, attach } = labeling;
  const target = question && question.subject.scope !== "goal" && mayEdit(question.path) ? question : null;
  return (
    <>
      <button
        type="button"
        className="flex h-7 w-full shrink-0 items-center justify-between border-t px-3 text-xs text-muted hover:bg-sunken hover:text-ink"
        onClick={show}
      >
        {LABEL}
        <Keys binding="l" />
      </button>
      {open && (
        <ProbeDialog
          passId={passId}
          checks={checks}
          cell={target && `${subjectName(board.sheet, target.subject)}: ${target.field.label}`}
          onAttach={attach}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
