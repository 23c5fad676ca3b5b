"use client";

import clsx from "clsx";
import type { ReactNode } from "react";

interface SegmentedProps<T extends string> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  options: readonly { value: T; label: ReactNode; title?: string; disabled?: boolean }[];
  className?: string;
}

/** Plain buttons rather than radios, which would take the arrow keys from the page's shortcuts. */
export function Segmented<T extends string>({
  label,
  value,
  onChange,
  options,
  className,
}: SegmentedProps<T>): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      className={clsx("inline-flex w-fit shrink-0 rounded-md bg-sunken p-0.5", className)}
    >
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          title={option.title}
          disabled={option.disabled}
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className="inline-flex h-6 items-center gap-1.5 rounded-sm px-2.5 text-xs font-medium whitespace-nowrap text-muted ring-line-strong/60 transition-colors enabled:hover:text-ink disabled:opacity-50 aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs aria-pressed:ring [&_svg]:size-3.5"
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}
