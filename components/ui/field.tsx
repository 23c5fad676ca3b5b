"use client";

import clsx from "clsx";
import { createContext, type ReactNode, useContext, useId } from "react";

interface ControlProps {
  id?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
}

const FieldContext = createContext<ControlProps>({});

/** The attributes that tie a control to the Field around it. Input, Textarea and Select apply them. */
export function useFieldControl(): ControlProps {
  return useContext(FieldContext);
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const control: ControlProps = {
    id,
    "aria-describedby": clsx(!!hint && `${id}-hint`, !!error && `${id}-error`) || undefined,
    "aria-invalid": error ? true : undefined,
  };
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="w-fit text-[13px] font-medium">
        {label}
      </label>
      <FieldContext value={control}>{children}</FieldContext>
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
      {error && (
        <p id={`${id}-error`} role="alert" className="text-xs text-bad">
          {error}
        </p>
      )}
    </div>
  );
}
