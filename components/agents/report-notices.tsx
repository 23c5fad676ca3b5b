import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { AgentReport } from "@/lib/contracts/agents";
import { count, number } from "@/lib/domain/wording";
import { useAgentFilter } from "./address";
import { GoldNotices } from "./gold-notices";

function GoalsNotice({ goals: { all, shared } }: AgentReport): ReactNode {
  const [filter, change] = useAgentFilter();
  if (all === shared) return null;
  const toggle = (
    <Button size="sm" onClick={() => change({ shared: filter.shared ? undefined : true })}>
      {filter.shared ? "Show all goals" : "Compare on shared goals"}
    </Button>
  );
  if (filter.shared) {
    return (
      <Notice action={toggle}>
        Only the {number(shared)} of {count(all, "goal")} that every one of these agents has in gold.
      </Notice>
    );
  }
  return (
    <Notice action={shared > 0 && toggle}>
      <b className="font-medium">These agents were run on different goals.</b> They share{" "}
      {shared > 0 ? number(shared) : "none"} of {count(all, "goal")} in gold, so a difference may come from
      the goals.
    </Notice>
  );
}

export function ReportNotices({ report }: { report: AgentReport }): ReactNode {
  const { pending, withheld, cautions } = report;
  return (
    <div className="space-y-2 empty:hidden">
      <GoldNotices pending={pending} withheld={withheld} />
      {cautions.map(({ policy, text }) => (
        <Notice key={policy} tone="warn">
          {text}
        </Notice>
      ))}
      <GoalsNotice {...report} />
    </div>
  );
}
