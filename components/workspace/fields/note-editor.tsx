import clsx from "clsx";
import { X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { Textarea } from "@/components/ui/input";
import { Kbd } from "@/components/ui/kbd";
import { matchShortcut } from "@/lib/client/keys/match";
import { DEFAULT_LIMITS } from "@/lib/domain/limits";
import { Keys } from "../help/keys";
import { isComposing, isPlainEnter } from "./composing";
import { useSnippets } from "./use-snippets";

const OFFERED = 5;
const SAVE = { keys: ["mod+s"] };

export interface NoteEditorProps {
  /** What the note should say. It names the text box. */
  prompt: string;
  value: string;
  /** Enter does nothing while it is empty. */
  required?: boolean;
  onChange(text: string): void;
  /** Enter. */
  onConfirm(): void;
  /** Escape. What was typed stays. */
  onLeave(): void;
}

/** Takes the focus when it appears. */
export function NoteEditor({
  prompt,
  value,
  required,
  onChange,
  onConfirm,
  onLeave,
}: NoteEditorProps): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const snippets = useSnippets();
  const [picked, setPicked] = useState(-1);
  const [refused, setRefused] = useState(false);
  const text = value.trim();
  const offered = snippets.all
    .filter((snippet) => snippet !== text && snippet.toLowerCase().includes(text.toLowerCase()))
    .slice(0, OFFERED);

  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, []);

  function write(next: string): void {
    setPicked(-1);
    onChange(next);
  }

  function confirm(): void {
    const snippet = offered[picked];
    if (snippet) write(snippet);
    else if (required && !text) setRefused(true);
    else onConfirm();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (isPlainEnter(event)) confirm();
    else if (event.key === "Escape") onLeave();
    else if (event.key === "ArrowDown" && offered.length > 0)
      setPicked(Math.min(picked + 1, offered.length - 1));
    else if (event.key === "ArrowUp" && picked >= 0) setPicked(picked - 1);
    else if (text && matchShortcut(event, [SAVE])) snippets.add(text);
    else return;
    event.preventDefault();
  }

  return (
    <div className="flex flex-col gap-1.5 text-xs">
      <Textarea
        ref={box}
        aria-label={prompt}
        aria-required={required}
        aria-invalid={(refused && !text) || undefined}
        placeholder={prompt}
        maxLength={DEFAULT_LIMITS.noteChars}
        className="max-h-48 text-[13px]"
        value={value}
        onChange={(event) => write(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {offered.length > 0 && (
        <ul aria-label="Snippets">
          {offered.map((snippet, position) => (
            <li
              key={snippet}
              aria-current={position === picked || undefined}
              className={clsx(
                "flex h-6 items-center rounded-sm hover:bg-ink/6",
                position === picked && "bg-ink/8",
              )}
            >
              <button
                type="button"
                className="h-full min-w-0 flex-1 truncate px-1.5 text-left"
                onClick={() => write(snippet)}
              >
                {snippet}
              </button>
              {position === picked + 1 && <Kbd className="text-muted">↓</Kbd>}
              <button
                type="button"
                aria-label={`Forget the snippet ${snippet}`}
                className="grid size-6 place-items-center text-muted hover:text-ink"
                onClick={() => snippets.remove(snippet)}
              >
                <X aria-hidden className="size-3" />
              </button>
            </li>
          ))}
        </ul>
      )}
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted">
        <button type="button" className="flex items-center gap-1 hover:text-ink" onClick={confirm}>
          <Kbd>Enter</Kbd> Done
        </button>
        <button type="button" className="flex items-center gap-1 hover:text-ink" onClick={onLeave}>
          <Kbd>Esc</Kbd> Leave
        </button>
        {snippets.all.includes(text) ? (
          <span role="status" className="ml-auto">
            Kept as a snippet
          </span>
        ) : (
          text && (
            <button
              type="button"
              className="ml-auto flex items-center gap-1 hover:text-ink"
              onClick={() => snippets.add(text)}
            >
              <Keys binding="mod+s" /> Keep as snippet
            </button>
          )
        )}
      </div>
    </div>
  );
}
