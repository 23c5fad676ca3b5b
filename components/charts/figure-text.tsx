import clsx from "clsx";
import type { ReactNode } from "react";
import type { Estimate, Figure } from "@/lib/domain/agreement/estimate";
import { count, number } from "@/lib/domain/wording";
import type { Format } from "./scale";

export function intervalText({ value, low, high }: Estimate, format: Format): string {
  if (low !== null && high !== null) return `${format(low)} to ${format(high)}`;
  return value === null ? "undefined" : "no interval";
}

/** A figure in full, for a tooltip or an accessible name. */
export function describeFigure(figure: Figure, format: Format, unit = "goal"): string {
  const { value, low, reason, n, clusters } = figure;
  if (value === null) return `undefined. ${reason ?? ""}`.trim();
  const interval = low === null ? "no interval" : `95% interval ${intervalText(figure, format)}`;
  return `${format(value)}, ${interval}, n = ${number(n)} in ${count(clusters, unit)}${reason ? `. ${reason}` : ""}`;
}

export interface FigureTextProps {
  figure: Figure;
  format: Format;
  /** Large, with the reason for anything missing written out. */
  large?: boolean;
  /** Puts n on a line of its own, for a narrow column. */
  stacked?: boolean;
  /** What the interval takes as independent, where that is not the goal. */
  unit?: string;
}

/** A value over its 95% interval and n. */
export function FigureText({ figure, format, large, stacked, unit }: FigureTextProps): ReactNode {
  const { value, reason, n } = figure;
  return (
    <span className="block tabular-nums" title={describeFigure(figure, format, unit)}>
      <span
        className={clsx(
          "block",
          large && "text-2xl/8 tracking-tight",
          value === null ? "text-muted" : large ? "font-semibold" : "font-medium",
        )}
      >
        {value === null ? "Undefined" : format(value)}
      </span>
      {value !== null && (
        <span className="block text-xs font-normal text-muted">
          <span className="whitespace-nowrap">{intervalText(figure, format)}</span>
          {stacked ? <br /> : " · "}
          <span className="whitespace-nowrap">n = {number(n)}</span>
        </span>
      )}
      {reason && <span className={large ? "block text-xs font-normal text-muted" : "sr-only"}>{reason}</span>}
    </span>
  );
}
