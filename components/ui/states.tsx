import type { UseQueryResult } from "@tanstack/react-query";
import clsx from "clsx";
import { CircleAlert, type LucideIcon, WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";

interface EmptyStateProps {
  icon?: LucideIcon;
  title: ReactNode;
  description?: ReactNode;
  action?: ReactNode;
  className?: string;
}

export function EmptyState({
  icon: Icon,
  title,
  description,
  action,
  className,
}: EmptyStateProps): ReactNode {
  return (
    <div className={clsx("flex flex-col items-center justify-center px-6 py-10 text-center", className)}>
      {Icon && (
        <span className="mb-3 grid size-10 place-items-center rounded-lg border bg-sunken text-muted">
          <Icon aria-hidden className="size-5" />
        </span>
      )}
      <p className="font-medium">{title}</p>
      {description && <div className="mt-1 max-w-md text-pretty wrap-anywhere text-muted">{description}</div>}
      {action && <div className="mt-4 flex items-center gap-2">{action}</div>}
    </div>
  );
}

interface ErrorStateProps {
  error: Error | string;
  title?: string;
  onRetry?: () => void;
}

export function ErrorState({
  error,
  title = "This could not be loaded",
  onRetry,
}: ErrorStateProps): ReactNode {
  return (
    <div role="alert">
      <EmptyState
        icon={CircleAlert}
        title={title}
        description={typeof error === "string" ? error : error.message}
        action={onRetry && <Button onClick={() => onRetry()}>Try again</Button>}
      />
    </div>
  );
}

export function Skeleton({ className = "h-4" }: { className?: string }): ReactNode {
  return <div aria-hidden className={clsx("rounded-md bg-ink/6 motion-safe:animate-pulse", className)} />;
}

const lines = (
  <div className="space-y-3 p-4">
    <Skeleton className="h-4 w-1/3" />
    <Skeleton />
    <Skeleton className="h-4 w-2/3" />
  </div>
);

interface LoadedProps<T> {
  query: Pick<UseQueryResult<T>, "data" | "error" | "isPaused"> & { refetch: () => unknown };
  skeleton?: ReactNode;
  children: (data: T) => ReactNode;
}

/** Data already on screen stays there when a background refresh fails. */
export function Loaded<T>({ query, skeleton = lines, children }: LoadedProps<T>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
  if (query.isPaused) {
    return <EmptyState icon={WifiOff} title="You are offline" description="This loads when you reconnect." />;
  }
  return (
    <div role="status" aria-label="Loading">
      {skeleton}
    </div>
  );
}
