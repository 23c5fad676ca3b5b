import { type ReactNode, useId } from "react";
import { Card } from "@/components/ui/card";
import type { Format } from "./choice";

interface FormatPickerProps {
  formats: Format[];
  value: string;
  onChange: (id: string) => void;
}

function FormatOption({
  format,
  value,
  onChange,
}: Omit<FormatPickerProps, "formats"> & { format: Format }): ReactNode {
  const id = useId();
  return (
    <label className="flex cursor-pointer gap-2.5 rounded-md border px-3 py-2.5 transition-colors hover:bg-sunken has-checked:border-gold has-checked:bg-accent-soft">
      <input
        type="radio"
        name="format"
        checked={format.id === value}
        // A format that a link chose may be below the fold.
        autoFocus={format.id === value && value !== "goldstep"}
        onChange={() => onChange(format.id)}
        aria-labelledby={`${id}-title`}
        aria-describedby={`${id}-description`}
        className="mt-0.5 size-4 shrink-0 cursor-pointer accent-gold"
      />
      <span className="min-w-0 flex-1">
        <span className="flex items-baseline justify-between gap-2">
          <span id={`${id}-title`} className="font-medium">
            {format.title}
          </span>
          <span className="font-mono text-xs text-muted">.{format.extension}</span>
        </span>
        <span id={`${id}-description`} className="block text-[13px] text-muted">
          {format.description}
          {format.unavailable && <span className="block text-warn">Not with this project’s rubric.</span>}
        </span>
      </span>
    </label>
  );
}

export function FormatPicker({ formats, ...choice }: FormatPickerProps): ReactNode {
  return (
    <Card title="Format">
      <div className="space-y-4">
        {[...new Set(formats.map(({ group }) => group))].map((group) => (
          <fieldset key={group}>
            <legend className="mb-1.5 text-[13px] font-medium text-muted">{group}</legend>
            <div className="grid gap-2 sm:grid-cols-2">
              {formats
                .filter((format) => format.group === group)
                .map((format) => (
                  <FormatOption key={format.id} format={format} {...choice} />
                ))}
            </div>
          </fieldset>
        ))}
      </div>
    </Card>
  );
}
