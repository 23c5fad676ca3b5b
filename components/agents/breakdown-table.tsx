import type { ReactNode } from "react";
import { percent } from "@/components/overview/format";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { AgentBreakdown, AgentPolicy } from "@/lib/contracts/agents";
import { FigureButton } from "./figure-button";
import { decimal, type Open, type Subject } from "./figures";
import { PolicyName } from "./policy-name";

export function subjectsOf(
  { title, of, measures }: AgentBreakdown,
  policy: AgentPolicy,
  index: number,
): Subject[] {
  return measures.map(({ id, label, kind, figures }) => ({
    policy,
    measure: id,
    title: `${title}: ${label}`,
    figure: figures[index]!,
    ...(kind === "share" ? { format: percent, of } : { format: decimal }),
  }));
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
              className="w-36 py-1.5 whitespace-normal! wrap-anywhere min-[1200px]:w-[8.5rem]"
            >
              {label}
            </Th>
          ))}
        </Tr>
      </THead>
      <TBody>
        {policies.map((policy, index) => {
          const subjects = subjectsOf(breakdown, policy, index);
          return (
            <Tr key={policy.id} className="align-top">
              <th scope="row" className="py-2.5 pr-2 pl-4 text-left font-normal">
                <PolicyName policy={policy} />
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
            </Tr>
          );
        })}
      </TBody>
    </Table>
  );
}
