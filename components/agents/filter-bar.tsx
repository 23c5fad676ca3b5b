import { Check, ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/input";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { AgentReport } from "@/lib/contracts/agents";
import { policyTitle } from "@/lib/domain/agents/names";
import { count, number } from "@/lib/domain/wording";
import { useAgentFilter } from "./address";

function PolicyMenu({ report }: { report: AgentReport }): ReactNode {
  const [{ policies }, change] = useAgentFilter();
  const offered = report.choices.policies;
  const chosen = policies?.split(",") ?? [];
  const toggle = (id: string): void =>
    change({
      policies: (chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id]).join(","),
    });
  const all = report.policies.length === offered.length;
  return (
    <Menu
      trigger={
        <Button>
          {all && !policies
            ? "All agents"
            : `${number(chosen.length || report.policies.length)} of ${count(offered.length, "agent")}`}
          <ChevronDown />
        </Button>
      }
    >
      <MenuItem onSelect={() => change({ policies: undefined })}>
        <Check className={policies ? "invisible" : undefined} /> All agents
      </MenuItem>
      <MenuSeparator />
      {offered.map((policy) => (
        <MenuItem
          key={policy.id}
          role="menuitemcheckbox"
          aria-checked={chosen.includes(policy.id)}
          onSelect={(event) => {
            event.preventDefault();
            toggle(policy.id);
          }}
        >
          <Check className={chosen.includes(policy.id) ? undefined : "invisible"} />
          <span className="truncate">{policyTitle(policy)}</span>
          <span className="ml-auto pl-3 text-xs text-muted tabular-nums">{number(policy.runs)}</span>
        </MenuItem>
      ))}
    </Menu>
  );
}

export function FilterBar({ report }: { report: AgentReport }): ReactNode {
  const [filter, change] = useAgentFilter();
  const { policies, rubrics, outcomes } = report.choices;
  const usual = outcomes.some(({ key }) => key === "outcome" || key === "result");
  return (
    <>
      {(filter.outcome || (!usual && outcomes.length > 0)) && (
        <Select
          aria-label="Outcome question"
          className="max-w-64"
          value={filter.outcome ?? ""}
          onChange={(event) => change({ outcome: event.target.value })}
        >
          <option value="">{usual ? "The usual outcome" : "Choose the outcome question"}</option>
          {outcomes.map(({ key, label }) => (
            <option key={key} value={key}>
              Outcome: {label}
            </option>
          ))}
        </Select>
      )}
      {(rubrics.length > 1 || filter.rubric) && (
        <Select
          aria-label="Rubric version"
          value={filter.rubric ?? ""}
          onChange={(event) => change({ rubric: Number(event.target.value) || undefined })}
        >
          <option value="">All rubric versions</option>
          {rubrics.map((rubric) => (
            <option key={rubric.number} value={rubric.number}>
              Version {rubric.number} ({count(rubric.runs, "run")})
            </option>
          ))}
        </Select>
      )}
      {policies.length > 2 && <PolicyMenu report={report} />}
    </>
  );
}
