import clsx from "clsx";
import type { ReactNode } from "react";
import { type Format, place, type Range, type Reference, ticksOver } from "./scale";

export interface Point {
  /** Written under the axis. */
  label: string;
  value: number | null;
  low?: number | null;
  high?: number | null;
  /** The point in words: its tooltip and accessible name. */
  description: string;
  /** Drawn in the accent colour. */
  marked?: boolean;
  onOpen?: () => void;
}

interface SeriesChartProps {
  label: string;
  points: Point[];
  /** Columns rise from 0; dots are joined by a line, on an axis that fits them. */
  shape: "columns" | "dots";
  format: Format;
  reference?: Reference;
  /** The least distance between two values on the axis, such as 1 for counts. */
  smallestStep?: number;
  /** Sets the height. */
  className?: string;
}

const MOST_LABELS = 10;

/** Values in a row, each with its interval. */
export function SeriesChart({
  label,
  points,
  shape,
  format,
  reference,
  smallestStep,
  className = "h-48",
}: SeriesChartProps): ReactNode {
  const drawn = [...points.flatMap(({ value, low, high }) => [value, low, high]), reference?.value].filter(
    (value) => typeof value === "number",
  );
  const lowest = shape === "columns" || drawn.length === 0 ? 0 : Math.min(...drawn);
  const ticks = ticksOver([lowest, Math.max(lowest, ...drawn)], smallestStep);
  const range: Range = [ticks[0]!, ticks.at(-1)!];
  const every = Math.ceil(points.length / MOST_LABELS);
  return (
    <div className={clsx("pt-2 pb-6 pl-11 text-xs text-muted tabular-nums", className)}>
      <div className="relative h-full">
        {ticks.map((tick) => (
          <div
            key={tick}
            aria-hidden
            className="absolute inset-x-0 border-t"
            style={{ bottom: place(tick, range) }}
          >
            <span className="absolute right-full mr-2 -translate-y-1/2 whitespace-nowrap">
              {format(tick)}
            </span>
          </div>
        ))}
        {reference && (
          <div
            aria-hidden
            title={reference.label}
            className="absolute inset-x-0 border-t border-dashed border-accent"
            style={{ bottom: place(reference.value, range) }}
          />
        )}
        {shape === "dots" && <Line points={points} range={range} />}
        <ul aria-label={label} className="absolute inset-0 flex">
          {points.map((point, index) => (
            <li key={index} className="relative min-w-0 flex-1">
              <Mark point={point} shape={shape} range={range} />
              {index % every === 0 && (
                <span
                  aria-hidden
                  className={clsx(
                    "absolute top-full left-1/2 mt-1.5 -translate-x-1/2 whitespace-nowrap",
                    point.marked && "font-semibold text-accent",
                  )}
                >
                  {point.label}
                </span>
              )}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

function Line({ points, range }: { points: Point[]; range: Range }): ReactNode {
  const corners = points.flatMap(({ value }, index) =>
    value === null ? [] : `${(100 * (index + 0.5)) / points.length},${100 - parseFloat(place(value, range))}`,
  );
  return (
    <svg aria-hidden viewBox="0 0 100 100" preserveAspectRatio="none" className="absolute inset-0 size-full">
      <polyline
        points={corners.join(" ")}
        vectorEffect="non-scaling-stroke"
        strokeWidth={1.5}
        className="fill-none stroke-neutral/60"
      />
    </svg>
  );
}

function Mark({ point, shape, range }: { point: Point; shape: "columns" | "dots"; range: Range }): ReactNode {
  const { value, low, high, description, marked, onOpen } = point;
  const centred = "absolute left-1/2 -translate-x-1/2";
  const drawing = value !== null && (
    <>
      {shape === "columns" && (
        <span
          className={clsx(
            centred,
            "bottom-0 w-3/4 max-w-12 rounded-t-xs",
            marked ? "bg-gold" : "bg-neutral/50",
          )}
          style={{ height: place(value, range) }}
        />
      )}
      {typeof low === "number" && typeof high === "number" && (
        <span
          className={clsx(centred, "rounded-full", shape === "dots" ? "w-1.5 bg-neutral/30" : "w-px bg-ink")}
          style={{ bottom: place(low, range), top: `calc(100% - ${place(high, range)})` }}
        />
      )}
      {shape === "dots" && (
        <span
          className={clsx(
            centred,
            "size-2 translate-y-1/2 rounded-full",
            marked ? "bg-accent" : "bg-neutral",
          )}
          style={{ bottom: place(value, range) }}
        />
      )}
    </>
  );
  const named = { "aria-label": description, title: description };
  return onOpen ? (
    <button
      type="button"
      {...named}
      onClick={onOpen}
      className="absolute inset-0 w-full rounded-sm hover:bg-ink/5"
    >
      {drawing}
    </button>
  ) : (
    <span role="img" {...named} className="absolute inset-0">
      {drawing}
    </span>
  );
}
