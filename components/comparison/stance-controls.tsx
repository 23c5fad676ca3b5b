import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { NoteEditor, type NoteEditorProps } from "@/components/workspace/fields/note-editor";
import type { Row } from "@/lib/domain/review/schema";
import { Said } from "./answer";
import { ReasonEditor } from "./reason-editor";
import type { RowExtras } from "./row-card";
import { ownStep } from "./rows";
import type { Stance } from "./stances";
import { textName, type Verdict, type Writing } from "./use-verdict";

export function editorOf(
  { draft, confirm, write }: Verdict,
  writing: Writing,
): Omit<NoteEditorProps, "prompt"> {
  const name = textName(writing);
  return {
    value: draft.texts[name] ?? "",
    onChange: (text) => draft.write(name, text),
    onConfirm: confirm,
    onLeave: () => write(undefined),
  };
}

function StanceControls({
  path,
  verdict,
  mayConcede,
}: {
  path: string;
  verdict: Verdict;
  mayConcede: boolean;
}): ReactNode {
  const { writing, write, stances, draft } = verdict;
  if (writing?.kind === "reason" && writing.path === path) {
    return (
      <ReasonEditor
        {...editorOf(verdict, writing)}
        lastReason={verdict.lastReason}
        followers={verdict.followers.length}
        alone={writing.alone}
        onAlone={(alone) => write({ ...writing, alone })}
      />
    );
  }
  if (writing?.path === path)
    return <NoteEditor prompt="A remark on this answer (optional)" {...editorOf(verdict, writing)} />;

  const stance = stances[path];
  return (
    <>
      {stance?.side === "annotator" ? (
        stance.root === undefined && <Said by="Your reason">{stance.reason}</Said>
      ) : (
        <Said by="Your remark">{draft.texts[textName({ kind: "remark", path })]}</Said>
      )}
      {verdict.cursor.row?.path === path && (
        <div className="grid grid-cols-2 gap-1.5">
          {mayConcede && (
            <Button size="sm" keys="A" onClick={() => write({ kind: "reason", path, alone: false })}>
              Concede
            </Button>
          )}
          <div className="col-start-2 flex flex-wrap gap-1">
            {mayConcede && (
              <Button size="sm" keys="R" className="flex-1" onClick={verdict.keepOwn}>
                Keep mine
              </Button>
            )}
            {stance?.side !== "annotator" && (
              <Button size="sm" variant="ghost" keys="N" onClick={() => write({ kind: "remark", path })}>
                Remark
              </Button>
            )}
          </div>
        </div>
      )}
    </>
  );
}

function badgeOf(stance: Stance | undefined): ReactNode {
  if (!stance) return null;
  if (stance.side === "reviewer") return <Badge tone="warn">Kept</Badge>;
  const root = stance.root === undefined ? undefined : ownStep(stance.root);
  return <Badge tone="good">{root === undefined ? "Conceded" : `Conceded with step ${root + 1}`}</Badge>;
}

export function stanceExtras({ path, status }: Row, verdict: Verdict, mayConcede: boolean): RowExtras {
  if (status === "conceded") return { taken: "annotator" };
  if (status !== "disagree" || verdict.closed) return {};
  const stance = verdict.stances[path];
  return {
    taken: stance?.side,
    badge: badgeOf(stance),
    below: <StanceControls path={path} verdict={verdict} mayConcede={mayConcede} />,
  };
}
