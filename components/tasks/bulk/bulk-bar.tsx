import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { BulkAction } from "@/lib/contracts/task-list";
import { count, number } from "@/lib/domain/wording";
import type { Ticks } from "./use-ticks";
import { BULK_WORDS } from "./words";

interface BulkBarProps {
  ticks: Ticks;
  total: number;
  onAct(action: BulkAction): void;
  /** Further actions. */
  children?: ReactNode;
}

export function BulkBar({
  ticks: { ticked, takeAll, clear },
  total,
  onAct,
  children,
}: BulkBarProps): ReactNode {
  return (
    <div role="group" aria-label="Bulk actions" className="flex flex-1 flex-wrap items-center gap-1.5">
      <span role="status" className="mr-1 font-medium tabular-nums">
        {ticked === "all" ? `All ${count(total, "task")}` : number(ticked.length)} selected
      </span>
      {ticked !== "all" && ticked.length < total && (
        <Button size="sm" variant="ghost" onClick={takeAll}>
          Select all {number(total)} that match
        </Button>
      )}
      <Button size="sm" variant="ghost" keys="Esc" className="mr-auto" onClick={clear}>
        Deselect
      </Button>
      {(Object.keys(BULK_WORDS) as BulkAction[]).map((action) => (
        <Button key={action} size="sm" onClick={() => onAct(action)}>
          {BULK_WORDS[action].label}
        </Button>
      ))}
      {children}
    </div>
  );
}
