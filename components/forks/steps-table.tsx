import Link from "next/link";
import type { ReactNode } from "react";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { ForkedStepRow } from "@/lib/contracts/forks";
import { number } from "@/lib/domain/wording";
import { EffectBar, reachOf, STATUS_WORDS, StatusBadge } from "./effect-bar";

export function StepsTable({ steps, signalId }: { steps: ForkedStepRow[]; signalId: string }): ReactNode {
  const reach = reachOf(steps);
  return (
    <Table label="Forked steps" className="min-w-4xl table-fixed">
      <THead>
        <Tr>
          <Th>Step</Th>
          <Th className="w-1/6">Agent</Th>
          <Th className="w-28">Result</Th>
          <Th className="w-1/3">Effect on the return, with its 95% interval</Th>
          <Th numeric className="w-24">
            Rollouts
          </Th>
        </Tr>
      </THead>
      <TBody>
        {steps.map((row) => (
          <Tr key={`${row.taskId} ${row.step}`}>
            <Td>
              <Link
                prefetch={false}
                href={`/inspect/${row.taskId}?step=${row.step + 1}&signal=${signalId}`}
                title={row.action}
                className="block truncate font-medium hover:text-accent hover:underline"
              >
                {row.step + 1}. {row.action}
              </Link>
              <p title={row.goal} className="truncate text-xs text-muted">
                {row.trajectoryId} · {row.goal}
              </p>
            </Td>
            <Td title={row.agent} className="truncate">
              {row.agent}
            </Td>
            <Td>
              <StatusBadge status={row.status} />
            </Td>
            <Td>
              <EffectBar step={row} reach={reach} />
              {row.effect === null && (
                <p className="text-xs wrap-anywhere text-muted">
                  {row.problem ?? STATUS_WORDS[row.status].meaning}
                </p>
              )}
            </Td>
            <Td numeric>{row.rollouts > 0 && number(row.rollouts)}</Td>
          </Tr>
        ))}
      </TBody>
    </Table>
  );
}
