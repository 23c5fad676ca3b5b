import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export interface Choice {
  title: string;
  description: string;
  icon: LucideIcon;
}

interface ChoiceCardsProps<T extends string> {
  legend: string;
  choices: Record<T, Choice>;
  value: T | undefined;
  onChange: (value: T) => void;
}

export function ChoiceCards<T extends string>({
  legend,
  choices,
  value,
  onChange,
}: ChoiceCardsProps<T>): ReactNode {
  return (
    <fieldset className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
      <legend className="mb-1.5 text-[13px] font-medium">{legend}</legend>
      {(Object.entries(choices) as [T, Choice][]).map(([key, { title, description, icon: Icon }]) => (
        <label
          key={key}
          className="grid cursor-pointer grid-cols-[auto_1fr_auto] content-start items-center gap-x-2 gap-y-1.5 rounded-lg border p-3.5 transition-colors hover:border-line-strong has-checked:border-gold has-checked:bg-accent-soft/40"
        >
          <Icon aria-hidden className="size-4 text-muted" />
          <span className="font-medium">{title}</span>
          <input
            type="radio"
            name={legend}
            checked={key === value}
            onChange={() => onChange(key)}
            className="size-4 accent-gold"
          />
          <span className="col-span-3 text-[13px] text-muted">{description}</span>
        </label>
      ))}
    </fieldset>
  );
}
