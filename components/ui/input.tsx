"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import { useFieldControl } from "./field";

const control =
  "rounded-md border border-line-strong bg-surface text-sm text-ink shadow-xs transition-colors placeholder:text-muted focus-visible:-outline-offset-1 disabled:cursor-not-allowed disabled:bg-sunken disabled:text-muted aria-invalid:border-bad aria-invalid:outline-bad";

// In the components layer a caller's own width or height wins over these.
const fullWidth = "[@layer_components]:w-full";

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return (
    <input
      {...useFieldControl()}
      className={clsx(control, fullWidth, "h-8 min-w-0 px-2.5", className)}
      {...rest}
    />
  );
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  return (
    <textarea
      {...useFieldControl()}
      className={clsx(
        control,
        fullWidth,
        "block field-sizing-content px-2.5 py-1.5 [@layer_components]:max-h-96 [@layer_components]:min-h-14",
        className,
      )}
      {...rest}
    />
  );
}

/** `className` sizes and places the whole control. */
export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return (
    <span className={clsx("relative inline-block", className)}>
      <select
        {...useFieldControl()}
        className={clsx(control, "h-8 w-full appearance-none truncate pr-8 pl-2.5")}
        {...rest}
      />
      <ChevronDown aria-hidden className="pointer-events-none absolute top-2 right-2 size-4 text-muted" />
    </span>
  );
}

type CheckboxProps = Omit<ComponentProps<"input">, "type" | "children"> & {
  label?: ReactNode;
  hint?: ReactNode;
};

export function Checkbox({ label, hint, className, ...rest }: CheckboxProps): ReactNode {
  const id = useId();
  const box = "size-4 shrink-0 cursor-pointer accent-gold disabled:cursor-not-allowed";
  if (!label) return <input type="checkbox" className={clsx(box, className)} {...rest} />;
  return (
    <div className={className}>
      <label className="flex w-fit cursor-pointer gap-2 has-disabled:cursor-not-allowed has-disabled:text-muted">
        <input
          type="checkbox"
          aria-describedby={hint ? id : undefined}
          className={clsx(box, "mt-0.5")}
          {...rest}
        />
        <span>{label}</span>
      </label>
      {hint && (
        <p id={id} className="mt-0.5 pl-6 text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
