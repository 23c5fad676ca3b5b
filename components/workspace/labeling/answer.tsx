import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Kbd } from "@/components/ui/kbd";
import { notePrompt } from "@/lib/domain/cells/gaps";
import type { Question } from "@/lib/domain/cells/sheet";
import { EvidenceChips } from "../fields/evidence-chips";
import { FieldControl } from "../fields/field-control";
import { NoteEditor } from "../fields/note-editor";
import { DisputeCard } from "./dispute-card";
import type { Labeling } from "./use-labeling";

interface AnswerProps {
  labeling: Labeling;
  question: Question;
  compact: boolean;
}

/** One question with all that hangs on it: its dispute, note, evidence and gap. */
export function Answer({ labeling, question, compact }: AnswerProps): ReactNode {
  const { board, place, go, edit } = labeling;
  const { path, field } = question;
  const root = useRef<HTMLDivElement>(null);
  const [cell, mark, gap, dispute] = [
    board.cells[path],
    board.marks[path],
    board.gaps.get(path),
    board.disputes.get(path),
  ];
  const active = place.path === path;
  const editable = labeling.mayEdit(path);
  const writing = active && place.note && editable;
  const needed = cell ? notePrompt(question, cell) : null;
  const prompt = needed ?? (dispute ? "Why do you keep this answer?" : "Add a note");
  const shownGap = gap && (gap.needs === "explanation" || (active && place.refused) || (needed && !writing));
  // A step is more often picked with the keys that move through the run, which a text box would swallow.
  const typed = field.type === "text" || field.type === "count" || field.type === "ranges";

  useLayoutEffect(() => {
    if (!active) return;
    const typing = (place.arrived || place.refused) && typed && "[data-answer]";
    const target = place.note ? "textarea:not([data-answer])" : typing || (place.refused && "[data-path]");
    if (target) root.current?.querySelector<HTMLElement>(target)?.focus();
    if (compact) root.current?.scrollIntoView({ block: "nearest" });
  }, [active, place, compact, typed]);

  return (
    <div ref={root}>
      <FieldControl
        question={question}
        sheet={board.sheet}
        cell={cell}
        active={active}
        compact={compact}
        disabled={!editable}
        stepInView={field.scope === "step" ? undefined : labeling.step}
        onActivate={() => go({ path })}
        onDone={() => go({ path, then: "next" })}
        onChange={(value) =>
          value !== null && (field.options || field.type === "subgoal" || field.type === "agent")
            ? labeling.answer(path, value)
            : edit([{ path, value }], { coalesce: path })
        }
      >
        {dispute && <DisputeCard labeling={labeling} field={field} dispute={dispute} />}
        {shownGap && (
          <p role="alert" className="rounded-md bg-bad-soft px-2 py-1 text-xs text-bad">
            {gap.message}
          </p>
        )}
        {writing ? (
          <NoteEditor
            key={path}
            prompt={prompt}
            value={mark?.note ?? ""}
            required={gap?.needs === "note"}
            onChange={(note) => edit([{ path, note: note || null }], { coalesce: `note ${path}` })}
            onConfirm={() => go(cell ? { path, then: "skip" } : { path })}
            onLeave={() => go({ path })}
          />
        ) : mark?.note ? (
          <button
            type="button"
            disabled={!editable}
            title={editable ? "Edit the note (N)" : undefined}
            className="rounded-md bg-sunken px-2 py-1 text-left text-xs wrap-anywhere whitespace-pre-wrap"
            onClick={() => go({ path, note: true })}
          >
            {mark.note}
          </button>
        ) : (
          editable &&
          (shownGap ? gap.needs !== "value" : active && !compact) && (
            <button
              type="button"
              className="flex w-fit items-center gap-1.5 text-xs text-muted hover:text-ink"
              onClick={() => go({ path, note: true })}
            >
              <Kbd>N</Kbd> Add a note
            </button>
          )
        )}
        <EvidenceChips
          evidence={mark?.evidence}
          onShow={({ step }) => go({ path, peek: step })}
          onRemove={
            editable
              ? (item) => edit([{ path, evidence: mark?.evidence?.filter((other) => other !== item) }])
              : undefined
          }
        />
      </FieldControl>
    </div>
  );
}
