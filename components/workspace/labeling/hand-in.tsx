import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { OpenPass, WorkActions } from "@/lib/client/work/types";
import { count, number } from "@/lib/domain/wording";
import { keyLabel } from "../help/key-label";
import type { Attempt } from "./use-attempt";
import type { Labeling } from "./use-labeling";

interface HandInProps {
  labeling: Labeling;
  view: OpenPass;
  work: WorkActions;
  moving: Attempt;
}

/** The one way on from here: reveal the steps, submit, or leave a pass that can no longer be edited. */
export function HandIn({ labeling, view: { pass, editable }, work, moving }: HandInProps): ReactNode {
  const { revealed, gaps } = labeling.board;
  const label = !editable ? "Next task" : revealed ? "Submit" : "Reveal the steps";
  function run(): void {
    if (!editable) return moving.attempt(() => work.next());
    if (pass.goal.writable && !revealed && pass.goal.subgoals.length === 0)
      return moving.fail("Write at least one subgoal first.");
    if (labeling.check()) moving.attempt(revealed ? work.submit : work.reveal);
  }
  useShortcuts([
    {
      id: "task.submit",
      keys: ["mod+enter"],
      label: `${label}, also from a note`,
      group: "Task",
      run,
      inFields: true,
    },
    { id: "task.enter", keys: ["enter"], label: `${label}, or go to what is missing`, group: "Task", run },
  ]);

  const { unseen } = labeling;
  const left = [
    gaps.size > 0 && `${number(gaps.size)} to answer`,
    unseen > 0 && `${count(unseen, "inherited step")} to see`,
  ].filter(Boolean);
  const ready = !editable || left.length === 0;
  return (
    <>
      {editable && !revealed && (
        <p className="text-xs text-muted">
          Revealing the steps locks these answers{pass.goal.writable && " and the subgoals"}.
        </p>
      )}
      <div className="flex items-center justify-between gap-2">
        <p className="text-xs text-muted tabular-nums">
          {!editable ? "Read-only" : ready ? "Nothing is missing" : left.join(", ")}
        </p>
        <Button
          variant={ready ? "primary" : "secondary"}
          keys={keyLabel(ready ? "enter" : "mod+enter")}
          pending={moving.pending}
          onClick={run}
        >
          {label}
        </Button>
      </div>
    </>
  );
}
