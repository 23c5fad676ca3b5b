import clsx from "clsx";
import type { ReactNode } from "react";

interface ProgressProps {
  /** Null while the amount of work is unknown. */
  value: number | null;
  max?: number;
  label: string;
  className?: string;
}

export function Progress({ value, max = 1, label, className }: ProgressProps): ReactNode {
  const percent = value === null ? undefined : max > 0 ? Math.min(100, (value / max) * 100) : 0;
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent === undefined ? undefined : Math.floor(percent)}
      className={clsx("h-1.5 overflow-hidden rounded-full bg-line", className)}
    >
      <div
        className={clsx(
          "h-full rounded-full transition-[width]",
          percent === undefined ? "bg-gold/50 motion-safe:animate-pulse" : "bg-gold",
        )}
        style={{ width: `${percent ?? 100}%` }}
      />
    </div>
  );
}
