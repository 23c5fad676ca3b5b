import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { ForkCounts } from "@/lib/contracts/forks";
import { FORK_STATUSES, type ForkStatus } from "@/lib/domain/forks/terms";
import { number } from "@/lib/domain/wording";
import { STATUS_WORDS, StatusBadge } from "./effect-bar";

interface CountsTableProps {
  counts: ForkCounts;
  agents: { agent: string; counts: ForkCounts }[];
  /** Chooses whose results these are, where the project has several signals. */
  picker: ReactNode;
  onPick(filter: { status: ForkStatus; agent: string | undefined }): void;
}

export function CountsTable({ counts, agents, picker, onPick }: CountsTableProps): ReactNode {
  const statuses = FORK_STATUSES.filter((status) => status !== "pending" || counts.pending > 0);
  const rows = [{ agent: undefined, counts }, ...(agents.length > 1 ? agents : [])];
  return (
    <Card flush title={picker && "Results"} actions={picker}>
      <Table label="Forked steps by result">
        <THead>
          <Tr>
            <Th>Agent</Th>
            {statuses.map((status) => (
              <Th key={status} numeric>
                <StatusBadge status={status} />
              </Th>
            ))}
          </Tr>
        </THead>
        <TBody>
          {rows.map(({ agent, counts: own }, index) => {
            const name = agent ?? "All agents";
            return (
              <Tr key={index} className={index === 0 ? "font-semibold" : undefined}>
                <Td className="wrap-anywhere">{name}</Td>
                {statuses.map((status) => (
                  <Td key={status} numeric className="w-32">
                    <button
                      type="button"
                      disabled={own[status] === 0}
                      aria-label={`${name}: ${own[status]} ${STATUS_WORDS[status].label.toLowerCase()}`}
                      className="min-w-6 rounded-sm px-1.5 text-right enabled:text-accent enabled:hover:underline disabled:text-muted"
                      onClick={() => onPick({ status, agent })}
                    >
                      {number(own[status])}
                    </button>
                  </Td>
                ))}
              </Tr>
            );
          })}
        </TBody>
      </Table>
      <p className="border-t px-4 py-2 text-xs text-muted">
        Unresolved means too few rollouts to tell, never “no effect”. Unmeasured means that there was no
        alternative. Among many steps, up to about 1 in 20 that truly change nothing will be called helped or
        hurt anyway.
      </p>
    </Card>
  );
}
