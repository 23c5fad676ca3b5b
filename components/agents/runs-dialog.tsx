import { keepPreviousData } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { describeFigure } from "@/components/charts/figure-text";
import { PageTurner } from "@/components/ui/page-turner";
import { useProject } from "@/components/shell/use-project";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import type { ApiOutput } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import type { AgentFilter } from "@/lib/contracts/agents";
import { policyTitle } from "@/lib/domain/agents/names";
import { number } from "@/lib/domain/wording";
import { type Side, SIDES, useOpened } from "./address";
import type { Subject } from "./figures";

type Listing = ApiOutput<"GET /projects/{slug}/agents/runs">;

function RunsTable({ runs, subject: { of, format, measure } }: Listing & { subject: Subject }): ReactNode {
  if (runs.length === 0) return <EmptyState title="No such runs" />;
  // Left out where another column already says what the run adds to the figure.
  const told = of ? of.startsWith("runs") : measure === "runLength" || measure === "firstErrorStep";
  const own = !told && (of ? `Counted ${of}` : "Value");
  return (
    <Table label="Runs">
      <THead>
        <Tr>
          <Th>Run</Th>
          <Th>Goal</Th>
          <Th>Outcome</Th>
          <Th numeric>Steps</Th>
          <Th numeric>First error</Th>
          {own && <Th numeric>{own}</Th>}
        </Tr>
      </THead>
      <TBody className="whitespace-nowrap">
        {runs.map(({ taskId, trajectoryId, goal, succeeded, steps, firstError, total, n }) => (
          <Tr key={taskId}>
            <Td className="max-w-64 truncate font-mono text-xs">
              <Link
                href={`/inspect/${taskId}${firstError === null ? "" : `?step=${firstError + 1}`}`}
                prefetch={false}
                title={trajectoryId}
                className="font-medium text-accent hover:underline"
              >
                {trajectoryId}
              </Link>
            </Td>
            <Td className="w-full max-w-0 truncate" title={goal}>
              {goal}
            </Td>
            <Td>
              {succeeded === null ? (
                "–"
              ) : (
                <Badge tone={succeeded ? "good" : "bad"}>{succeeded ? "Succeeded" : "Did not succeed"}</Badge>
              )}
            </Td>
            <Td numeric>{number(steps)}</Td>
            <Td numeric>{firstError === null ? "–" : `Step ${number(firstError + 1)}`}</Td>
            {own && <Td numeric>{of ? `${number(total)} of ${number(n)}` : format(total / n)}</Td>}
          </Tr>
        ))}
      </TBody>
    </Table>
  );
}

export function RunsDialog({
  subject,
  filter,
  onClose,
}: {
  subject: Subject;
  filter: AgentFilter;
  onClose(): void;
}): ReactNode {
  const { slug } = useProject();
  const { policy, measure, title, figure, format, of, sides = ["With it", "Without it"] } = subject;
  const [opened, open] = useOpened();
  const { side = of && figure.value && !subject.sides ? "hits" : "all", page = 1 } = opened;
  const query = useApi(
    "GET /projects/{slug}/agents/runs",
    { slug, ...filter, policy: policy.id, measure, side, page },
    { placeholderData: keepPreviousData },
  );
  const names: Record<Side, string> = { all: "All runs", hits: sides[0], misses: sides[1] };
  return (
    <Dialog
      open
      size="xl"
      onOpenChange={onClose}
      title={`${title}, ${policyTitle(policy)}`}
      description={describeFigure(figure, format)}
    >
      <Loaded query={query}>
        {(listing) => (
          <div className="space-y-3">
            {of && (
              <Segmented
                label="Runs to show"
                value={side}
                onChange={(next) => open({ ...opened, side: next, page: undefined })}
                options={SIDES.map((value) => ({
                  value,
                  label: `${names[value]} · ${number(listing.counts[value])}`,
                }))}
              />
            )}
            <Card flush aria-busy={query.isPlaceholderData} className="aria-busy:opacity-60">
              <RunsTable {...listing} subject={subject} />
              <PageTurner
                page={page}
                pages={listing.pages}
                onTurn={(next) => open({ ...opened, page: next })}
              />
            </Card>
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
