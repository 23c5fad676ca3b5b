"use client";

import { CheckCheck } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { NoteEditor } from "@/components/workspace/fields/note-editor";
import { Frame } from "@/components/workspace/frame";
import { keyLabel } from "@/components/workspace/help/key-label";
import type { WorkActions } from "@/lib/client/work/types";
import type { Comparison, PassView } from "@/lib/contracts/passes";
import { count } from "@/lib/domain/wording";
import { Said } from "./answer";
import { betterExtras } from "./better-controls";
import { DECISIONS } from "./gate-words";
import { PanelFooter, Standing } from "./panel";
import { railMarks } from "./rail-marks";
import { RowList } from "./row-list";
import { cellsOf, railLabels } from "./rows";
import { sheetOf } from "@/lib/client/sheet-of";
import { editorOf, stanceExtras } from "./stance-controls";
import { useVerdict, type Verdict } from "./use-verdict";

export interface ComparisonScreenProps {
  pass: PassView;
  comparison: Comparison;
  work: WorkActions;
}

function Footer({ verdict, practice }: { verdict: Verdict; practice: boolean }): ReactNode {
  const { closed, writing, unseen } = verdict;
  return (
    <PanelFooter error={verdict.error}>
      {writing?.kind === "note" ? (
        <NoteEditor prompt="A note on the whole task (optional)" {...editorOf(verdict, writing)} />
      ) : (
        <div className="line-clamp-3 empty:hidden">
          {!closed && <Said by="Your note">{verdict.draft.texts.note}</Said>}
        </div>
      )}
      {verdict.better.undecided.length > 0 && (
        <p className="text-xs text-muted">A better action that you leave undecided waits for a lead.</p>
      )}
      <div className="flex flex-wrap items-center gap-2">
        {!closed && !practice && (
          <Button
            size="sm"
            variant="ghost"
            keys="Shift N"
            className="-ml-1.5"
            onClick={() => verdict.write({ kind: "note" })}
          >
            Note
          </Button>
        )}
        <Button
          variant="primary"
          className="ml-auto"
          keys={keyLabel(unseen > 0 || writing ? "mod+enter" : "enter")}
          pending={verdict.sending}
          onClick={verdict.send}
        >
          {closed ? "Next task" : verdict.outlook.action}
        </Button>
      </div>
    </PanelFooter>
  );
}

function Screen({ pass, comparison, work }: ComparisonScreenProps): ReactNode {
  const { rows, decision, mayConcede } = comparison;
  const sheet = useMemo(() => sheetOf(pass), [pass]);
  const cells = useMemo(() => cellsOf(rows, "annotator"), [rows]);
  const labels = useMemo(() => railLabels(sheet, cells), [sheet, cells]);
  const verdict = useVerdict(pass, comparison, sheet, work);
  const { better, closed, cursor, differences, outlook, stances } = verdict;
  const undecided = better.undecided.length;
  const unseen = verdict.unseen - undecided;
  const audit = pass.role === "auditor";
  const practice = pass.exercise === "practice";
  const names = { annotator: practice ? "Trusted answer" : audit ? "Gold" : "Annotator", reviewer: "You" };
  const isClosed = (path: string): boolean =>
    stances[path]?.side === "annotator" ||
    differences.some((row) => row.path === path && row.status === "conceded");

  return (
    <Frame
      wide
      material={pass}
      taskId={pass.taskId}
      backHref="/"
      title={
        <>
          {pass.project.name}
          <Badge tone="accent">
            {practice ? "Practice feedback" : audit ? "Audit comparison" : "Comparison"}
          </Badge>
          <span className="truncate font-mono text-xs font-normal text-muted">{pass.trajectoryId}</span>
        </>
      }
      status={
        <span className="text-xs whitespace-nowrap text-muted tabular-nums">
          {count(differences.length, "difference")}
          {unseen > 0 && `, ${unseen} not seen yet`}
          {undecided > 0 && `, ${count(undecided, "better action")} to decide`}
        </span>
      }
      step={cursor.step}
      onStep={cursor.showStep}
      labels={labels}
      railMark={railMarks({ sheet, names, differences, isClosed })}
      cells={cells}
      evidence={cursor.evidence}
    >
      {closed && !practice ? (
        <Standing
          good={decision === "approved" || decision === "agree"}
          sentences={[`${DECISIONS[decision]}.`, "This comparison is closed, so it is read-only."]}
        />
      ) : (
        <Standing good={outlook.passes} sentences={outlook.sentences} />
      )}
      <RowList
        sheet={sheet}
        names={names}
        cursor={cursor}
        main={{ title: "Differences", rows: verdict.main }}
        folds={verdict.folds}
        extras={(row) =>
          better.paths.includes(row.path)
            ? betterExtras(row, verdict, pass.run?.steps)
            : practice
              ? {}
              : stanceExtras(row, verdict, mayConcede)
        }
        empty={<EmptyState icon={CheckCheck} title="No differences to go through" />}
      />
      <Footer verdict={verdict} practice={practice} />
    </Frame>
  );
}

/** What a reviewer, an auditor or someone practising sees once their blind pass is submitted. */
export function ComparisonScreen(props: ComparisonScreenProps): ReactNode {
  return <Screen key={`${props.pass.id} ${props.pass.status}`} {...props} />;
}
