import type { ReactNode } from "react";
import { PolicyName } from "@/components/agents/policy-name";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { SignalDetail } from "@/lib/contracts/leaderboard";
import { FIGURE_TITLES } from "@/lib/domain/signals/figures";
import { count } from "@/lib/domain/wording";
import { Score } from "./score";
import { formatOf } from "./wording";

const COLUMNS = ["stepAccuracy", "firstErrorAccuracy", "outcomeAccuracy", "auroc"] as const;

export function PoliciesCard({ policies }: Pick<SignalDetail, "policies">): ReactNode {
  const columns = COLUMNS.filter((name) => policies.some((policy) => policy[name].value !== null));
  // One policy's figures are the signal's own, which stand above.
  if (columns.length === 0 || policies.length < 2) return null;
  return (
    <Card
      flush
      title="By policy"
      description="A signal that is accurate on one agent's runs may not be on another's."
    >
      <Table label="Accuracy by policy">
        <THead>
          <Tr>
            <Th>Policy</Th>
            {columns.map((name) => (
              <Th key={name}>{FIGURE_TITLES[name]}</Th>
            ))}
          </Tr>
        </THead>
        <TBody>
          {policies.map((policy) => (
            <Tr key={policy.policy}>
              <th scope="row" className="max-w-60 py-1.5 pl-4 text-left font-normal">
                <PolicyName policy={policy} />
                <span className="text-xs text-muted">{count(policy.runs, "gold run")}</span>
              </th>
              {columns.map((name) => (
                <Td key={name}>
                  <Score figure={policy[name]} format={formatOf(name)} bar explained />
                </Td>
              ))}
            </Tr>
          ))}
        </TBody>
      </Table>
    </Card>
  );
}
