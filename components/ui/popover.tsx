import clsx from "clsx";
import { Popover as Primitive } from "radix-ui";
import type { ReactNode } from "react";

interface PopoverProps {
  label: string;
  /** The button that opens it. */
  trigger: ReactNode;
  open: boolean;
  onOpenChange(open: boolean): void;
  align?: "start" | "end";
  className?: string;
  children: ReactNode;
}

export function Popover(props: PopoverProps): ReactNode {
  const { label, trigger, open, onOpenChange, align = "start", className, children } = props;
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          aria-label={label}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className={clsx(
            "z-50 max-w-[calc(100vw-1rem)] rounded-lg border bg-surface shadow-lg outline-none",
            className,
          )}
        >
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
