import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

export function Table({
  label,
  className,
  ...rest
}: ComponentProps<"table"> & { label?: string }): ReactNode {
  return (
    // Focusable, so that a table wider than the window scrolls by keyboard.
    <div tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table aria-label={label} className={clsx("w-full border-collapse", className)} {...rest} />
    </div>
  );
}

export function THead({ className, ...rest }: ComponentProps<"thead">): ReactNode {
  return <thead className={clsx("border-b text-xs text-muted", className)} {...rest} />;
}

export function TBody({ className, ...rest }: ComponentProps<"tbody">): ReactNode {
  return <tbody className={clsx("divide-y divide-line *:hover:bg-sunken/50", className)} {...rest} />;
}

export function Tr(props: ComponentProps<"tr">): ReactNode {
  return <tr {...props} />;
}

interface Column {
  numeric?: boolean;
}

export function Th({ numeric, className, ...rest }: ComponentProps<"th"> & Column): ReactNode {
  return (
    <th
      scope="col"
      className={clsx(
        "h-9 px-3 font-medium whitespace-nowrap first:pl-4 last:pr-4",
        numeric ? "text-right" : "[@layer_components]:text-left",
        className,
      )}
      {...rest}
    />
  );
}

export function Td({ numeric, className, ...rest }: ComponentProps<"td"> & Column): ReactNode {
  return (
    <td
      className={clsx(
        "h-10 px-3 py-1.5 first:pl-4 last:pr-4",
        numeric && "text-right tabular-nums",
        className,
      )}
      {...rest}
    />
  );
}
