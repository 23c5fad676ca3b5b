import clsx from "clsx";
import type { ReactNode } from "react";
import { percent } from "@/components/overview/format";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { AgentBreakdown, AgentPolicy } from "@/lib/contracts/agents";
import { FigureButton } from "./figure-button";
import { decimal, type Open, subjectsOf } from "./figures";
import { PolicyName } from "./policy-name";

/** Any share of steps flatters an agent that quits early, so completion and run length go with it. */
function RunContext({ outcome, runLength }: AgentPolicy["figures"]): ReactNode {
  return (
    <span className="block text-xs text-muted">
      {outcome.value !== null && `${percent(outcome.value)} succeed · `}
      {decimal(runLength.value ?? 0)} steps a run
    </span>
  );
}

interface BreakdownTableProps {
  breakdown: AgentBreakdown;
  policies: AgentPolicy[];
  onOpen: Open;
}

export function BreakdownTable({ breakdown, policies, onOpen }: BreakdownTableProps): ReactNode {
  const { title, of, measures } = breakdown;
  return (
    <Table label={title} className="table-fixed">
      <THead className="bg-sunken/50">
        <Tr>
          <Th className="w-60 truncate">
            <span className="text-[13px] font-semibold text-ink">{title}</span>
            <span className="font-normal"> · {of}</span>
          </Th>
          {measures.map(({ id, label }) => (
            <Th
              key={id}
              title={label}
              className={clsx(
                "py-1.5 wrap-anywhere whitespace-normal!",
                measures.length > 4 ? "w-35" : "w-56",
              )}
            >
              {label}
            </Th>
          ))}
          {/* Takes up the rest, so that the columns of tables one above another line up. */}
          <td />
        </Tr>
      </THead>
      <TBody>
        {policies.map((policy, index) => {
          const subjects = subjectsOf(breakdown, policy, index);
          return (
            <Tr key={policy.id} className="align-top">
              <th scope="row" className="py-2.5 pr-2 pl-4 text-left font-normal">
                <PolicyName policy={policy} />
                {of === "steps" && <RunContext {...policy.figures} />}
              </th>
              {subjects.every(({ figure }) => figure.value === null) ? (
                <Td colSpan={subjects.length} className="py-2.5! text-muted">
                  Undefined. {subjects[0]?.figure.reason}
                </Td>
              ) : (
                subjects.map((subject) => (
                  <Td key={subject.measure} className="p-1!">
                    <FigureButton subject={subject} range={subject.of ? [0, 1] : undefined} onOpen={onOpen} />
                  </Td>
                ))
              )}
              <td />
            </Tr>
          );
        })}
      </TBody>
    </Table>
  );
}
