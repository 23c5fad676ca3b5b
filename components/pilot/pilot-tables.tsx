import type { ReactNode } from "react";
import { percent } from "@/components/overview/format";
import { RunLink } from "@/components/tasks/run-link";
import { StateBadges } from "@/components/tasks/state-badges";
import { Card } from "@/components/ui/card";
import { Progress } from "@/components/ui/progress";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { PilotView } from "@/lib/contracts/training";

export function RunsCard({ runs, stage }: PilotView): ReactNode {
  const closed = stage !== "labeling";
  return (
    <Card flush title={stage === "ended" ? "Runs of the last pilot" : "Runs"}>
      <Table label="Runs">
        <THead>
          <Tr>
            <Th>Run</Th>
            <Th numeric>Labelled by</Th>
            {closed && (
              <>
                <Th numeric>Differing</Th>
                <Th>State</Th>
              </>
            )}
          </Tr>
        </THead>
        <TBody className="whitespace-nowrap">
          {runs.map(({ differences, ...run }) => (
            <Tr key={run.id}>
              <Td className="w-full max-w-0">
                <RunLink href={`/inspect/${run.id}`} run={run} />
              </Td>
              <Td numeric>{run.submitted}</Td>
              {closed && (
                <>
                  <Td numeric>
                    {differences ? (
                      `${differences.differing} of ${differences.compared}`
                    ) : (
                      <span className="text-muted">Not compared</span>
                    )}
                  </Td>
                  <Td>
                    <StateBadges state={run.state} audit={null} />
                  </Td>
                </>
              )}
            </Tr>
          ))}
        </TBody>
      </Table>
    </Card>
  );
}

export function PeopleCard({ people, runs }: PilotView): ReactNode {
  return (
    <Card flush title="People">
      {people.length === 0 && <p className="p-4 text-muted">Nobody has taken part.</p>}
      <ul className="divide-y divide-line">
        {people.map(({ id, name, submitted }) => (
          <li key={id} className="flex h-10 items-center gap-3 px-4">
            <span className="min-w-0 flex-1 truncate">{name}</span>
            <Progress label={name} value={submitted} max={runs.length} className="w-24" />
            <span className="w-14 text-right text-xs text-muted tabular-nums">
              {submitted} of {runs.length}
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function FieldsCard({ fields }: PilotView): ReactNode {
  if (fields.length === 0) return null;
  return (
    <Card flush title="Where people differ" description="The share of pairs who agree, with a 95% interval.">
      <Table label="Differences by field">
        <THead>
          <Tr>
            <Th>Field</Th>
            <Th numeric>Differing</Th>
            <Th numeric>Agreement</Th>
          </Tr>
        </THead>
        <TBody>
          {fields
            .toSorted((a, b) => b.differing - a.differing)
            .map(({ label, n, differing, agreement: { value, low, high, reason } }, index) => (
              <Tr key={index}>
                <Td>{label}</Td>
                <Td numeric className="whitespace-nowrap">
                  {differing} of {n}
                </Td>
                <Td numeric className="whitespace-nowrap">
                  {value !== null && percent(value)}
                  <span title={reason} className="block text-xs text-muted">
                    {low === null || high === null ? "No interval" : `${percent(low)} to ${percent(high)}`}
                  </span>
                </Td>
              </Tr>
            ))}
        </TBody>
      </Table>
    </Card>
  );
}
