import { type ReactNode, useState } from "react";
import { ForkDialog } from "@/components/forks/fork-dialog";
import { Checkbox } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import type { ForkJobView } from "@/lib/contracts/forks";
import type { Material } from "@/lib/contracts/passes";
import type { Cell } from "@/lib/domain/cells/cell";
import { pathOf } from "@/lib/domain/cells/path";
import { BETTER_KEY } from "@/lib/domain/project/extras";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { turnKey } from "@/lib/domain/trajectory/turn-key";
import { describeTurn } from "@/lib/domain/turns/describe";
import { readTurn } from "@/lib/domain/turns/read";

/** What each set of labels says in a cell. */
export type AnswersTo = (path: string) => { by: string; cell?: Cell | null }[];

interface Better {
  key: string;
  step: number;
  turn: Turn;
  by: string;
}

/** Each distinct better action once, under the first set of labels that has it. */
function betterActions(steps: number[], answersTo: AnswersTo): Better[] {
  const found = new Map<string, Better>();
  for (const step of steps)
    for (const { by, cell } of answersTo(pathOf({ scope: "step", step }, BETTER_KEY))) {
      const turn = cell && readTurn(cell.value);
      const key = turn && `${step} ${turnKey(turn)}`;
      if (key && !found.has(key)) found.set(key, { key, step, turn, by });
    }
  return [...found.values()];
}

interface ForkHereProps {
  taskId: string;
  material: Material;
  step: number;
  answersTo: AnswersTo;
  /** Opens on every step of the run. */
  whole: boolean;
  onStarted(job: ForkJobView): void;
  onClose(): void;
}

/** Forks the step in view or its whole run, and offers their better actions as alternatives. */
export function ForkHere({ taskId, material, step, answersTo, whole, ...dialog }: ForkHereProps): ReactNode {
  const [scope, setScope] = useState(whole ? "run" : "step");
  const [declined, setDeclined] = useState<Record<string, boolean>>({});
  const chosen = scope === "run" ? material.run!.steps.map(({ index }) => index) : [step];
  const offered = betterActions(chosen, answersTo);
  const steps = chosen.flatMap((at) => {
    const given = offered.filter((each) => each.step === at && !declined[each.key]);
    return given.length > 0 ? given.map(({ turn }) => ({ taskId, step: at, turn })) : { taskId, step: at };
  });
  return (
    <ForkDialog
      slug={material.project.slug}
      title={scope === "run" ? "Fork every step" : `Fork step ${step + 1}`}
      choice={{ steps }}
      onStarted={dialog.onStarted}
      onClose={dialog.onClose}
    >
      <Segmented
        label="Steps to fork"
        value={scope}
        onChange={setScope}
        options={[
          { value: "step", label: `Step ${step + 1}` },
          { value: "run", label: "Every step" },
        ]}
      />
      {offered.map(({ key, step: at, turn, by }) => (
        <Checkbox
          key={key}
          label={`Try the better action for step ${at + 1}: ${describeTurn(turn)}`}
          hint={by}
          checked={!declined[key]}
          onChange={({ target }) => setDeclined({ ...declined, [key]: !target.checked })}
        />
      ))}
    </ForkDialog>
  );
}
