"use client";

import clsx from "clsx";
import Link from "next/link";
import { DropdownMenu } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";

interface MenuProps {
  /** A Button or IconButton. */
  trigger: ReactElement;
  align?: "start" | "center" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-sm min-w-44 overflow-y-auto rounded-lg border bg-surface p-1 shadow-lg outline-none"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

type MenuItemProps = ComponentProps<typeof DropdownMenu.Item> & { href?: string; danger?: boolean };

export function MenuItem({ href, danger, className, children, ...rest }: MenuItemProps): ReactNode {
  return (
    <DropdownMenu.Item
      asChild={href !== undefined}
      className={clsx(
        "flex min-h-8 cursor-pointer items-center gap-2 rounded-md px-2 py-1 outline-none select-none data-disabled:cursor-not-allowed data-disabled:opacity-50 [&_svg]:size-4 [&_svg]:shrink-0",
        danger ? "text-bad data-highlighted:bg-bad-soft" : "data-highlighted:bg-ink/8 [&_svg]:text-muted",
        className,
      )}
      {...rest}
    >
      {href === undefined ? children : <Link href={href}>{children}</Link>}
    </DropdownMenu.Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Label className="truncate px-2 py-1.5 text-xs text-muted">{children}</DropdownMenu.Label>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="-mx-1 my-1 h-px bg-line" />;
}
