import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

type CardProps = Omit<ComponentProps<"section">, "title"> & {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** Lets a table or list run to the card's edges. */
  flush?: boolean;
};

export function Card({
  title,
  description,
  actions,
  flush,
  className,
  children,
  ...rest
}: CardProps): ReactNode {
  return (
    <section className={clsx("min-w-0 overflow-clip rounded-lg border bg-surface", className)} {...rest}>
      {(title || actions) && (
        <div className="flex min-h-12 items-center justify-between gap-4 px-4 py-2.5 not-last:border-b">
          <div className="min-w-0">
            {title && <h2 className="font-semibold wrap-anywhere">{title}</h2>}
            {description && <p className="mt-0.5 text-[13px] text-muted">{description}</p>}
          </div>
          {actions && <div className="flex shrink-0 items-center gap-2">{actions}</div>}
        </div>
      )}
      {children && (flush ? children : <div className="p-4">{children}</div>)}
    </section>
  );
}
