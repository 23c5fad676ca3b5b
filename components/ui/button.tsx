import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { Kbd } from "./kbd";
import { Spinner } from "./spinner";

const variants = {
  primary: "border-transparent bg-gold text-on-gold shadow-xs hover:brightness-95",
  secondary: "border-line-strong/70 bg-surface text-ink shadow-xs hover:bg-sunken",
  ghost: "border-transparent text-muted hover:bg-ink/6 hover:text-ink",
  danger: "border-bad/30 bg-bad-soft text-bad hover:border-bad/60",
};
const textSizes = {
  sm: "h-7 gap-1.5 px-2.5 text-xs [&_svg]:size-3.5",
  md: "h-8 gap-2 px-3 text-sm [&_svg]:size-4",
};
const iconSizes = { sm: "size-7 [&_svg]:size-3.5", md: "size-8 [&_svg]:size-4" };
const base =
  "inline-flex shrink-0 items-center justify-center rounded-md border font-medium whitespace-nowrap transition-colors select-none disabled:cursor-not-allowed disabled:opacity-50 aria-busy:cursor-progress [&_svg]:shrink-0";

interface Look {
  variant?: keyof typeof variants;
  size?: keyof typeof textSizes;
  /** A shortcut to show, such as "Ctrl Enter". The caller binds it. */
  keys?: string;
}

export type ButtonProps = ComponentProps<"button"> & Look & { pending?: boolean };

/** A pending button ignores presses but is not disabled, so that it keeps the keyboard's focus. */
function Pressable({ pending, onClick, ...rest }: Omit<ButtonProps, keyof Look>): ReactNode {
  return (
    <button
      type="button"
      aria-busy={pending || undefined}
      aria-disabled={pending || undefined}
      onClick={pending ? (event) => event.preventDefault() : onClick}
      {...rest}
    />
  );
}

function KeyHint({ keys }: { keys?: string }): ReactNode {
  if (!keys) return null;
  return (
    <span aria-hidden className="-mr-1 inline-flex gap-0.5">
      {keys.split(" ").map((key, index) => (
        <Kbd key={index}>{key}</Kbd>
      ))}
    </span>
  );
}

export function Button({
  variant = "secondary",
  size = "md",
  keys,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <Pressable
      className={clsx(base, variants[variant], textSizes[size], "aria-busy:[&>svg~svg]:hidden", className)}
      {...rest}
    >
      {rest.pending && <Spinner />}
      {children}
      <KeyHint keys={keys} />
    </Pressable>
  );
}

export function ButtonLink({
  variant = "secondary",
  size = "md",
  keys,
  className,
  children,
  ...rest
}: ComponentProps<typeof Link> & Look): ReactNode {
  return (
    <Link className={clsx(base, variants[variant], textSizes[size], className)} {...rest}>
      {children}
      <KeyHint keys={keys} />
    </Link>
  );
}

export function IconButton({
  label,
  variant = "ghost",
  size = "md",
  keys,
  className,
  children,
  ...rest
}: ButtonProps & { label: string }): ReactNode {
  return (
    <Pressable
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      className={clsx(base, variants[variant], iconSizes[size], className)}
      {...rest}
    >
      {rest.pending ? <Spinner /> : children}
    </Pressable>
  );
}
