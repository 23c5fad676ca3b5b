import type { KeyboardEvent, ReactNode } from "react";
import { Checkbox } from "@/components/ui/input";
import { Kbd } from "@/components/ui/kbd";
import { NoteEditor, type NoteEditorProps } from "@/components/workspace/fields/note-editor";
import { isPlainEnter } from "@/components/workspace/fields/composing";
import { count } from "@/lib/domain/wording";

interface ReasonEditorProps extends Omit<NoteEditorProps, "prompt" | "required"> {
  lastReason: string | null;
  followers: number;
  alone: boolean;
  onAlone(alone: boolean): void;
}

export function ReasonEditor({
  lastReason,
  followers,
  alone,
  onAlone,
  ...editor
}: ReasonEditorProps): ReactNode {
  const offered = editor.value ? null : lastReason;

  function onKeyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented) return;
    if (event.key === "ArrowUp" && offered) editor.onChange(offered);
    else if (isPlainEnter(event) && event.target instanceof HTMLInputElement) editor.onConfirm();
    else return;
    event.preventDefault();
  }

  return (
    <div className="flex flex-col gap-1.5 text-xs" onKeyDown={onKeyDown}>
      {followers > 0 && (
        <Checkbox
          label={`Also concede the ${count(followers, "label")} following from this error`}
          className="leading-5"
          checked={!alone}
          onChange={() => onAlone(!alone)}
        />
      )}
      {offered && (
        <button
          type="button"
          className="flex h-6 items-center gap-1.5 text-left text-muted hover:text-ink"
          onClick={() => editor.onChange(offered)}
        >
          <Kbd>↑</Kbd>
          <span className="truncate">Last reason: {offered}</span>
        </button>
      )}
      <NoteEditor prompt="Why is the annotator right?" required {...editor} />
    </div>
  );
}
