import { type ReactNode, useId, useState } from "react";
import { Input } from "@/components/ui/input";
import type { Value } from "@/lib/domain/cells/cell";
import { describeValue } from "@/lib/domain/rubric/fields";
import type { Field } from "@/lib/domain/rubric/schema";
import { isComposing, isPlainEnter } from "./composing";
import { parseTyped } from "./typed-value";

interface TypedInputProps {
  field: Field;
  value: Value | undefined;
  stepCount: number;
  disabled?: boolean;
  onChange(value: Value | null): void;
  onDone?(): void;
}

/** A count, ranges or text. Whatever is valid is kept as it is typed. */
export function TypedInput({
  field,
  value,
  stepCount,
  disabled,
  onChange,
  onDone,
}: TypedInputProps): ReactNode {
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; error?: string }>();
  return (
    <div>
      <Input
        aria-label={field.label}
        aria-invalid={draft?.error ? true : undefined}
        aria-describedby={draft?.error && `${id}-error`}
        list={field.suggestions && id}
        inputMode={field.type === "count" ? "numeric" : undefined}
        placeholder={field.optional ? "Optional" : undefined}
        autoComplete="off"
        disabled={disabled}
        className="h-7!"
        value={draft?.text ?? (value === undefined ? "" : describeValue(field, value, []))}
        onChange={({ target: { value: text } }) => {
          const parsed = parseTyped(field, text, stepCount);
          setDraft({ text, ...("error" in parsed && parsed) });
          if ("value" in parsed) onChange(parsed.value);
        }}
        onBlur={() => !draft?.error && setDraft(undefined)}
        onKeyDown={(event) => {
          const done = isPlainEnter(event) && !draft?.error;
          if (!done && (event.key !== "Escape" || isComposing(event))) return;
          event.preventDefault();
          setDraft(undefined);
          event.currentTarget.blur();
          if (done) onDone?.();
        }}
      />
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
