import clsx from "clsx";
import type { ReactNode } from "react";

/** The same drawing as app/icon.svg. */
export function LogoMark({ size = 22 }: { size?: number }): ReactNode {
  return (
    <svg aria-hidden width={size} height={size} viewBox="0 0 24 24" className="shrink-0">
      <rect width="24" height="24" rx="6" className="fill-on-gold dark:fill-accent-soft" />
      <path d="M5.5 18.5v-4H10V10h4.5V5.5h4v13z" strokeLinejoin="round" className="fill-gold stroke-gold" />
    </svg>
  );
}

export function Logo({ className }: { className?: string }): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex items-center gap-2 text-[15px] font-semibold tracking-tight text-ink",
        className,
      )}
    >
      <LogoMark />
      Goldstep
    </span>
  );
}
