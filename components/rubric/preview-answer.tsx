import type { ReactNode } from "react";
import { choicesOf } from "@/components/workspace/fields/choices";
import { FieldControl } from "@/components/workspace/fields/field-control";
import { NoteEditor } from "@/components/workspace/fields/note-editor";
import type { Board } from "@/components/workspace/labeling/board";
import { isInField } from "@/lib/client/keys/focus";
import type { Mark } from "@/lib/domain/cells/cell";
import { notePrompt } from "@/lib/domain/cells/gaps";
import type { Question } from "@/lib/domain/cells/sheet";

interface PreviewAnswerProps {
  board: Board;
  question: Question;
  compact: boolean;
  active: boolean;
  /** The person has just come to its note. */
  noting: boolean;
  onFocus(noting: boolean): void;
  onMark(change: Partial<Mark>): void;
}

export function PreviewAnswer({
  board,
  question,
  compact,
  active,
  noting,
  onFocus,
  onMark,
}: PreviewAnswerProps): ReactNode {
  const { path, field } = question;
  const [cell, note, gap] = [board.cells[path], board.marks[path]?.note, board.gaps.get(path)];
  const prompt =
    (cell && notePrompt(question, cell)) ?? (gap?.needs === "explanation" || note ? "Add a note" : null);
  const choices = choicesOf(field, board.sheet.subgoals, board.sheet.agents);
  function answer(value: Mark["value"]): void {
    onMark({ value });
    onFocus(choices.length > 0);
  }
  return (
    <div
      onKeyDown={(event) => {
        const choice = !isInField(event.nativeEvent) && choices.find(({ digit }) => digit === event.key);
        if (!choice) return;
        event.preventDefault();
        answer(choice.value);
      }}
    >
      <FieldControl
        question={question}
        sheet={board.sheet}
        cell={cell}
        compact={compact}
        active={active}
        onActivate={() => onFocus(false)}
        onChange={answer}
      >
        {gap && gap.needs !== "value" && (gap.needs === "explanation" || !noting) && (
          <p role="alert" className="rounded-md bg-bad-soft px-2 py-1 text-xs text-bad">
            {gap.message}
          </p>
        )}
        {prompt &&
          (noting ? (
            <NoteEditor
              prompt={prompt}
              value={note ?? ""}
              required={gap?.needs === "note"}
              onChange={(text) => onMark({ note: text })}
              onConfirm={() => onFocus(false)}
              onLeave={() => onFocus(false)}
            />
          ) : (
            <button
              type="button"
              className="rounded-md bg-sunken px-2 py-1 text-left text-xs wrap-anywhere whitespace-pre-wrap"
              onClick={() => onFocus(true)}
            >
              {note || "Add a note"}
            </button>
          ))}
      </FieldControl>
    </div>
  );
}
