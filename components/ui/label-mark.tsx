import clsx from "clsx";
import type { ReactNode } from "react";

const circle = "M8 1.25a6.75 6.75 0 1 0 0 13.5a6.75 6.75 0 1 0 0-13.5z";
const marks = {
  "1": { name: "+1, correct", colour: "text-good", shape: circle, glyph: "m5.1 8.2 2 2 3.8-4.2" },
  "0": { name: "0, neutral", colour: "text-neutral", shape: "M8 .9 15.1 8 8 15.1.9 8z", glyph: "M5.6 8h4.8" },
  "-1": {
    name: "-1, wrong",
    colour: "text-bad",
    shape: "M3.5 1.75h9q1.75 0 1.75 1.75v9q0 1.75-1.75 1.75h-9q-1.75 0-1.75-1.75v-9q0-1.75 1.75-1.75z",
    glyph: "m5.6 5.6 4.8 4.8m0-4.8-4.8 4.8",
  },
  null: { name: "Not labelled", colour: "text-line-strong", shape: circle, glyph: null },
};

interface LabelMarkProps {
  value: 1 | 0 | -1 | null;
  inherited?: boolean;
  /** In pixels. */
  size?: number;
  className?: string;
}

/** Each label has its own shape, so none depends on colour alone. An inherited one is hollow and dashed. */
export function LabelMark({ value, inherited = false, size = 16, className }: LabelMarkProps): ReactNode {
  const { name, colour, shape, glyph } = marks[`${value}`];
  const dashed = inherited && value !== null;
  const solid = !inherited && value !== null;
  return (
    <svg
      role="img"
      aria-label={dashed ? `${name}, inherited` : name}
      width={size}
      height={size}
      viewBox="0 0 16 16"
      fill="none"
      stroke="currentColor"
      strokeLinejoin="round"
      className={clsx("inline-block shrink-0", colour, className)}
    >
      <path
        d={shape}
        pathLength={24}
        fill={solid ? "currentColor" : "none"}
        strokeWidth={1.25}
        strokeDasharray={dashed ? "2 1" : undefined}
      />
      {glyph && (
        <path
          d={glyph}
          strokeWidth={1.6}
          strokeLinecap="round"
          className={solid ? "stroke-surface" : undefined}
        />
      )}
    </svg>
  );
}
