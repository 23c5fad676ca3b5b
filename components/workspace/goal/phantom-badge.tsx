import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { mayBePhantom } from "@/lib/domain/trajectory/phantom";
import type { Subgoal } from "@/lib/domain/trajectory/subgoals";

/** Warns of a subgoal that nobody may have asked for. */
export function PhantomBadge({ subgoal, goal }: { subgoal: Subgoal; goal: string }): ReactNode {
  if (!mayBePhantom(subgoal, goal)) return null;
  return (
    <Badge tone="warn" title="It quotes no words of the goal, so nobody may have asked for it.">
      Possible phantom: {subgoal.quote ? "misquoted" : "no quote"}
    </Badge>
  );
}
