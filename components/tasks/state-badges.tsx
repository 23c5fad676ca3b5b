import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { TaskView } from "@/lib/contracts/tasks";
import { AUDITS, STATES } from "./states";

export function StateBadges({ state, audit }: Pick<TaskView, "state" | "audit">): ReactNode {
  return (
    <span className="inline-flex gap-1.5">
      <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>
      {audit && <Badge tone={AUDITS[audit].tone}>{AUDITS[audit].label}</Badge>}
    </span>
  );
}
