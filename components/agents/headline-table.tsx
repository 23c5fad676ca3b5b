import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { AgentReport } from "@/lib/contracts/agents";
import { type Headline, HEADLINE_NAMES } from "@/lib/domain/agents/names";
import { count } from "@/lib/domain/wording";
import { FigureButton } from "./figure-button";
import { headline, HEADLINE_LOOKS, type Open } from "./figures";
import { PolicyName } from "./policy-name";

/** The share of correct steps stands between completion and run length. */
const COLUMNS: Headline[] = [
  "outcome",
  "subgoalsMet",
  "correctSteps",
  "runLength",
  "processScore",
  "recovery",
];
const ALWAYS: Headline[] = ["outcome", "runLength"];

export function HeadlineTable({ report, onOpen }: { report: AgentReport; onOpen: Open }): ReactNode {
  const { policies, cautions, sources } = report;
  const isDefined = (name: Headline): boolean => policies.some(({ figures }) => figures[name].value !== null);
  const columns = COLUMNS.filter((name) => isDefined(name) || ALWAYS.includes(name));
  const reasonFor = (name: Headline): string | undefined => policies[0]?.figures[name].reason;
  const absent = COLUMNS.filter((name) => !columns.includes(name));
  const longest = Math.max(
    ...policies.map(({ figures: { runLength } }) => runLength.high ?? runLength.value ?? 0),
  );
  return (
    <Card
      flush
      title="Results"
      description="Each figure has its 95% interval and n. Select one to see the runs behind it."
    >
      <Table label="Results by agent">
        <THead>
          <Tr>
            <Th className="py-2 align-top">Agent</Th>
            {columns.map((name) => (
              <Th key={name} className="py-2 pl-3!">
                <span className="text-ink">{HEADLINE_NAMES[name]}</span>
                <span className="block max-w-48 truncate font-normal">
                  {name === "outcome" && sources.outcome.length > 0
                    ? `From “${sources.outcome.join("”, “")}”`
                    : HEADLINE_LOOKS[name].meaning}
                </span>
              </Th>
            ))}
          </Tr>
        </THead>
        <TBody>
          {policies.map((policy) => (
            <Tr key={policy.id} className="align-top">
              <th scope="row" className="max-w-60 py-2.5 pr-2 pl-4 text-left font-normal">
                <PolicyName policy={policy} />
                <span className="block text-xs whitespace-nowrap text-muted">
                  {count(policy.runs, "run")} on {count(policy.goals, "goal")}
                </span>
                {cautions.some((caution) => caution.policy === policy.id) && (
                  <span className="flex items-center gap-1 text-xs text-warn">
                    <TriangleAlert aria-hidden className="size-3 shrink-0" /> Correct steps flatter it
                  </span>
                )}
              </th>
              {columns.map((name) => (
                <Td key={name} className="p-1!">
                  <FigureButton
                    subject={headline(policy, name)}
                    range={[0, name === "runLength" ? longest : 1]}
                    onOpen={onOpen}
                  />
                </Td>
              ))}
            </Tr>
          ))}
        </TBody>
      </Table>
      {absent.length > 0 && (
        <ul className="space-y-0.5 border-t px-4 py-2.5 text-xs text-muted">
          {[...new Set(absent.map(reasonFor))].map((reason) => (
            <li key={reason}>
              Undefined:{" "}
              {absent
                .filter((name) => reasonFor(name) === reason)
                .map((name) => HEADLINE_NAMES[name].toLowerCase())
                .join(", ")}
              . {reason}
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
