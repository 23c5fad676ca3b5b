import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

const tones = {
  plain: "bg-sunken text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  neutral: "bg-neutral-soft text-neutral",
  bad: "bg-bad-soft text-bad",
  warn: "bg-warn-soft text-warn",
};

export type BadgeTone = keyof typeof tones;

export function Badge({
  tone = "plain",
  className,
  ...rest
}: ComponentProps<"span"> & { tone?: BadgeTone }): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 rounded-sm px-1.5 text-xs font-medium whitespace-nowrap tabular-nums [&_svg]:size-3",
        tones[tone],
        className,
      )}
      {...rest}
    />
  );
}
