import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

export function NoteField({ value, onChange }: { value: string; onChange(note: string): void }): ReactNode {
  return (
    <Field label="What changed, and why" hint="Optional. Every member can read it in the history.">
      <Input
        maxLength={500}
        autoComplete="off"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}
