import type { ReactNode } from "react";
import { TurnPair } from "@/components/better/turn-pair";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { NoteEditor } from "@/components/workspace/fields/note-editor";
import type { Row } from "@/lib/domain/review/schema";
import type { StepView } from "@/lib/domain/trajectory/view";
import { describeTurn } from "@/lib/domain/turns/describe";
import { readTurn } from "@/lib/domain/turns/read";
import { Said } from "./answer";
import type { RowExtras } from "./row-card";
import { ownStep } from "./rows";
import { editorOf } from "./stance-controls";
import type { Verdict } from "./use-verdict";

function Controls({ path, verdict }: { path: string; verdict: Verdict }): ReactNode {
  const { better, writing, write, cursor } = verdict;
  const note = better.noteOn(path);
  if (writing?.path === path)
    return (
      <NoteEditor prompt="A note on this action (optional)" {...editorOf(verdict, writing)} value={note} />
    );
  return (
    <>
      <Said by="Your note">{note}</Said>
      {cursor.row?.path === path && (
        <div className="flex gap-1.5">
          <Button size="sm" keys="A" className="flex-1" onClick={() => verdict.decideBetter("accepted")}>
            Accept
          </Button>
          <Button size="sm" keys="R" className="flex-1" onClick={() => verdict.decideBetter("rejected")}>
            Reject
          </Button>
          <Button size="sm" variant="ghost" keys="N" onClick={() => write({ kind: "remark", path })}>
            Add a note
          </Button>
        </div>
      )}
    </>
  );
}

const BADGES = {
  accepted: <Badge tone="good">Accepted</Badge>,
  rejected: <Badge tone="bad">Rejected</Badge>,
  open: <Badge tone="accent">To decide</Badge>,
};

export function betterExtras({ path, annotator }: Row, verdict: Verdict, steps: StepView[] = []): RowExtras {
  const [step, turn] = [steps[ownStep(path) ?? -1], readTurn(annotator?.value)];
  return {
    badge: BADGES[verdict.better.decisionOn(path) ?? "open"],
    instead:
      step &&
      turn &&
      (verdict.cursor.row?.path === path ? (
        <TurnPair image={step.before} recorded={step} other={turn} />
      ) : (
        <p className="text-[13px] font-medium wrap-anywhere">{describeTurn(turn)}</p>
      )),
    below: <Controls path={path} verdict={verdict} />,
  };
}
