import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { ImportView } from "@/lib/contracts/imports";
import { count } from "@/lib/domain/wording";

export function ImportStatus({ job: { status, progress, summary } }: { job: ImportView }): ReactNode {
  if (status === "previewing") return <Badge tone="accent">Reading {Math.floor(progress * 100)}%</Badge>;
  if (status === "previewed") return <Badge tone="accent">Not imported yet</Badge>;
  if (status === "cancelled") return <Badge tone="warn">Cancelled</Badge>;
  if (status === "undoing") return <Badge tone="accent">Undoing {Math.floor(progress * 100)}%</Badge>;
  if (status === "undone") return <Badge>Undone</Badge>;
  if (status === "queued") return <Badge>Waiting</Badge>;
  if (status === "running") return <Badge tone="accent">Importing {Math.floor(progress * 100)}%</Badge>;
  if (status === "failed") return <Badge tone="bad">Stopped</Badge>;
  if (summary.problems === 0) return <Badge tone="good">Done</Badge>;
  return (
    <Badge tone={summary.added + summary.duplicates > 0 ? "warn" : "bad"}>
      {count(summary.problems, "problem")}
    </Badge>
  );
}
