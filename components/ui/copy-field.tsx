"use client";

import clsx from "clsx";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { toast } from "sonner";
import { Button } from "./button";
import { Input } from "./input";

interface CopyFieldProps {
  value: string;
  /** Names the value when no Field around it does. */
  label?: string;
  className?: string;
}

export function CopyField({ value, label, className }: CopyFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [copiedValue, setCopiedValue] = useState<string>();
  const copied = copiedValue === value;

  function copy(): void {
    input.current?.focus();
    input.current?.select();
    // navigator.clipboard does not exist on plain http, where many teams run their server.
    if (document.execCommand("copy")) setCopiedValue(value);
    else toast.error("The browser refused to copy. The text is selected, so copy it by keyboard.");
  }

  return (
    <div className={clsx("flex gap-2", className)}>
      <Input
        ref={input}
        readOnly
        value={value}
        aria-label={label}
        onFocus={(event) => event.currentTarget.select()}
        className="font-mono text-xs"
      />
      <Button onClick={copy} className="w-24">
        {copied ? <Check className="text-good" /> : <Copy />}
        <span aria-live="polite">{copied ? "Copied" : "Copy"}</span>
      </Button>
    </div>
  );
}
