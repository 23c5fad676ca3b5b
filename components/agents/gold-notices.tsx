import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { count } from "@/lib/domain/wording";

/** The gold that a report leaves out. */
export function GoldNotices({ pending, withheld }: { pending: number; withheld: number }): ReactNode {
  return (
    <>
      {pending > 0 && (
        <Notice title={`Still reading ${count(pending, "gold task")}`}>
          The figures leave them out, and update as they are read.
        </Notice>
      )}
      {withheld > 0 && (
        <Notice tone="warn">
          {count(withheld, "task")} withheld from you, as you hold an open blind pass on the task or its goal.
        </Notice>
      )}
    </>
  );
}
