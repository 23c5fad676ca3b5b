import { type ChangeEvent, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { Input, Textarea } from "@/components/ui/input";
import type { Value } from "@/lib/domain/cells/cell";
import { DEFAULT_LIMITS } from "@/lib/domain/limits";
import { describeValue } from "@/lib/domain/rubric/fields";
import type { Field } from "@/lib/domain/rubric/schema";
import { isComposing, isPlainEnter } from "./composing";
import { parseTyped } from "./typed-value";

type Box = HTMLInputElement | HTMLTextAreaElement;

interface TypedInputProps {
  field: Field;
  value: Value | undefined;
  stepCount: number;
  stepInView?: number;
  disabled?: boolean;
  onChange(value: Value | null): void;
  onDone?(): void;
}

/** A count, a step, ranges or text. Whatever is valid is kept as it is typed. */
export function TypedInput({
  field,
  value,
  stepCount,
  stepInView,
  disabled,
  onChange,
  onDone,
}: TypedInputProps): ReactNode {
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; error?: string }>();
  const shown = value === undefined ? "" : describeValue(field, value, []);
  const control = {
    "aria-label": field.label,
    "aria-invalid": draft?.error ? true : undefined,
    "aria-describedby": draft?.error && `${id}-error`,
    "data-answer": "",
    placeholder: field.optional ? "Optional" : undefined,
    autoComplete: "off",
    disabled,
    value: draft?.text ?? shown,
    onChange({ target: { value: text } }: ChangeEvent<Box>) {
      const parsed = parseTyped(field, text, stepCount);
      setDraft({ text, ...("error" in parsed && parsed) });
      if ("value" in parsed) onChange(parsed.value);
    },
    onBlur: () => !draft?.error && setDraft(undefined),
    onKeyDown(event: KeyboardEvent<Box>) {
      const done = isPlainEnter(event) && !draft?.error;
      if (!done && (event.key !== "Escape" || isComposing(event))) return;
      event.preventDefault();
      setDraft(undefined);
      event.currentTarget.blur();
      if (done) onDone?.();
    },
  };
  return (
    <div className="min-w-0">
      <div className="flex gap-1">
        {field.type === "text" && !field.suggestions ? (
          <Textarea
            {...control}
            rows={1}
            maxLength={DEFAULT_LIMITS.noteChars}
            className="max-h-48 min-h-7 py-0.75! text-[13px]/5"
          />
        ) : (
          <Input
            {...control}
            list={field.suggestions && id}
            inputMode={field.type === "count" || field.type === "step" ? "numeric" : undefined}
            className="h-7!"
            onFocus={({ target }) => field.type === "step" && target.select()}
          />
        )}
        {field.type === "step" && stepInView !== undefined && !disabled && (
          <Button
            size="sm"
            onClick={() => {
              setDraft(undefined);
              onChange(stepInView);
              onDone?.();
            }}
          >
            Pick step {stepInView + 1}
          </Button>
        )}
      </div>
      {field.suggestions && (
        <datalist id={id}>
          {field.suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      {draft?.error && (
        <p id={`${id}-error`} role="alert" className="mt-1 text-xs text-bad">
          {draft.error} This is not saved.
        </p>
      )}
    </div>
  );
}
