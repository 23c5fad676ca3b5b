import Link from "next/link";
import type { ReactNode } from "react";

/** A task in a table cell that takes what width is left. */
export function RunLink({
  href,
  run,
}: {
  href: string;
  run: { trajectoryId: string; goal: string };
}): ReactNode {
  return (
    <Link href={href} prefetch={false} className="group block rounded-sm">
      <span className="block truncate group-hover:underline">{run.goal}</span>
      <span className="block truncate font-mono text-xs text-muted">{run.trajectoryId}</span>
    </Link>
  );
}
