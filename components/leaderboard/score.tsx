import clsx from "clsx";
import type { ReactNode } from "react";
import { describeFigure, intervalText } from "@/components/charts/figure-text";
import { IntervalBar } from "@/components/charts/interval-bar";
import type { Format } from "@/components/charts/scale";
import type { Counted } from "@/lib/domain/signals/report";
import { number } from "@/lib/domain/wording";
import { percent } from "./wording";

interface ScoreProps {
  figure: Counted;
  format?: Format;
  /** Draws the interval too, with a line at `reference`. */
  bar?: boolean;
  reference?: number | null;
  strong?: boolean;
  /** Puts the interval and the count on one line, as beside a bar. */
  inline?: boolean;
  /** Writes out why an undefined figure is so. In a crowded table that is left to a footnote. */
  explained?: boolean;
}

/** A figure over its interval and what was counted, such as 546 of 734. */
export function Score({
  figure,
  format = percent,
  bar,
  reference,
  strong,
  inline = bar,
  explained,
}: ScoreProps): ReactNode {
  const { value, count, n, reason } = figure;
  if (value === null) {
    return (
      <span className="block text-xs/5 text-muted" title={reason}>
        Undefined <span className={explained ? "block" : "sr-only"}>{reason}</span>
      </span>
    );
  }
  return (
    <div className="whitespace-nowrap tabular-nums" title={describeFigure(figure, format)}>
      <div className="flex items-center gap-2.5">
        <span className={clsx(strong && "font-semibold")}>{format(value)}</span>
        {bar && (
          <IntervalBar estimate={figure} reference={reference ?? undefined} className="max-w-56 flex-1" />
        )}
      </div>
      <div className={clsx("flex text-xs text-muted", inline ? "flex-wrap gap-x-2.5" : "flex-col")}>
        <span>{intervalText(figure, format).replace("% to", " to")}</span>{" "}
        <span>{count === undefined ? `n = ${number(n)}` : `${number(count)} of ${number(n)}`}</span>
      </div>
    </div>
  );
}
