"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { IconButton } from "./button";

const sizes = { sm: "max-w-sm", md: "max-w-lg", lg: "max-w-3xl", xl: "max-w-6xl", full: "h-full" };

interface DialogProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  title: ReactNode;
  description?: ReactNode;
  footer?: ReactNode;
  size?: keyof typeof sizes;
  children?: ReactNode;
}

export function Dialog({ open, onOpenChange, ...panel }: DialogProps): ReactNode {
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      <Primitive.Portal>
        <Primitive.Overlay
          className={clsx(
            "fixed inset-0 z-50 flex items-start justify-center bg-black/45 px-4",
            panel.size === "full" ? "py-4" : "py-[10vh]",
          )}
        >
          <Panel {...panel} />
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

function Panel({
  title,
  description,
  footer,
  size = "md",
  children,
}: Omit<DialogProps, "open" | "onOpenChange">): ReactNode {
  // Radix gives focus back only to its own trigger, and a controlled dialog has none.
  const opener = useRef(document.activeElement);
  const body = useRef<HTMLDivElement>(null);
  return (
    <Primitive.Content
      {...(description ? {} : { "aria-describedby": undefined })}
      onOpenAutoFocus={(event) => {
        const field = body.current?.querySelector<HTMLElement>(":is(input, textarea, select):enabled");
        if (!field) return;
        event.preventDefault();
        field.focus();
      }}
      onCloseAutoFocus={() => {
        if (opener.current instanceof HTMLElement) opener.current.focus();
      }}
      className={clsx(
        "relative flex max-h-full w-full flex-col rounded-xl border bg-surface shadow-2xl outline-none",
        sizes[size],
      )}
    >
      <div className={clsx("pt-4 pr-12 pl-5", children ? "pb-3" : "pb-5")}>
        <Primitive.Title className="text-base font-semibold wrap-anywhere">{title}</Primitive.Title>
        {description && (
          <Primitive.Description className="mt-1 text-muted">{description}</Primitive.Description>
        )}
      </div>
      {children && (
        <div ref={body} tabIndex={0} className="min-h-0 grow overflow-y-auto px-5 pt-1 pb-5 outline-none">
          {children}
        </div>
      )}
      {footer && <div className="flex items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>}
      <Primitive.Close asChild>
        <IconButton label="Close" size="sm" className="absolute top-3.5 right-3.5">
          <X />
        </IconButton>
      </Primitive.Close>
    </Primitive.Content>
  );
}
