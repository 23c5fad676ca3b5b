import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

export interface NumberSpec {
  label: string;
  min: number;
  max: number;
}

interface NumberFieldsProps<Key extends string> {
  specs: Record<Key, NumberSpec>;
  value: Record<Key, number>;
  onChange(value: Record<Key, number>): void;
}

/** A row of whole numbers. One that is half typed is not passed on, and its form cannot be sent. */
export function NumberFields<Key extends string>({
  specs,
  value,
  onChange,
}: NumberFieldsProps<Key>): ReactNode {
  return (
    <div className="grid grid-cols-3 gap-4">
      {(Object.entries(specs) as [Key, NumberSpec][]).map(([key, { label, ...range }]) => (
        <Field key={key} label={label}>
          <Input
            type="number"
            required
            {...range}
            defaultValue={value[key]}
            onChange={({ target }) =>
              target.validity.valid && onChange({ ...value, [key]: target.valueAsNumber })
            }
          />
        </Field>
      ))}
    </div>
  );
}
