import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** Takes the colour of the text around it, so it reads on any button. */
export function Kbd({ className, ...rest }: ComponentProps<"kbd">): ReactNode {
  return (
    <kbd
      className={clsx(
        "inline-flex h-4.5 min-w-4.5 shrink-0 items-center justify-center rounded-sm border border-current/25 px-1 font-sans text-[11px] leading-none font-medium",
        className,
      )}
      {...rest}
    />
  );
}
