import clsx from "clsx";
import type { ReactNode } from "react";
import type { Estimate } from "@/lib/domain/agreement/estimate";
import { place, type Range } from "./scale";

const TONES = { neutral: "text-neutral", good: "text-good", bad: "text-bad" };

interface IntervalBarProps {
  estimate: Estimate;
  range?: Range;
  /** Drawn as a dashed line. */
  reference?: number;
  tone?: keyof typeof TONES;
  className?: string;
}

/** A dot on its interval. It is hidden from screen readers, so put the figure in words beside it. */
export function IntervalBar({
  estimate: { value, low, high },
  range = [0, 1],
  reference,
  tone = "neutral",
  className,
}: IntervalBarProps): ReactNode {
  return (
    <div aria-hidden className={clsx("relative h-5 min-w-24", TONES[tone], className)}>
      <div className="absolute inset-x-0 top-1/2 h-1.5 -translate-y-1/2 rounded-full bg-sunken" />
      {low !== null && high !== null && (
        <div
          className="absolute top-1/2 h-1.5 -translate-y-1/2 rounded-full bg-current/45"
          style={{ left: place(low, range), right: `calc(100% - ${place(high, range)})` }}
        />
      )}
      {reference !== undefined && (
        <div
          className="absolute inset-y-0 border-l border-dashed border-accent"
          style={{ left: place(reference, range) }}
        />
      )}
      {value !== null && (
        <div
          className="absolute top-1/2 size-2.5 -translate-1/2 rounded-full bg-current"
          style={{ left: place(value, range) }}
        />
      )}
    </div>
  );
}
