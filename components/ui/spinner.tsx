import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

/** Give it a label when no text beside it says what is happening. */
export function Spinner({ label, className }: { label?: string; className?: string }): ReactNode {
  return (
    <LoaderCircle
      size={16}
      className={clsx("shrink-0 animate-spin", className)}
      {...(label ? { role: "img", "aria-label": label } : { "aria-hidden": true })}
    />
  );
}
