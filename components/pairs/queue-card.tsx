import type { ReactNode } from "react";
import { useFilters } from "@/components/admin/use-filters";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Loaded, Skeleton } from "@/components/ui/states";
import { usePages } from "@/lib/client/pages";
import type { PairsReport } from "@/lib/contracts/pairs";
import { PAIR_KINDS, PAIR_STATUSES } from "@/lib/domain/pairs/terms";
import { number } from "@/lib/domain/wording";
import { PairQueue } from "./pair-queue";
import { KINDS, STATUSES } from "./words";

interface QueueCardProps {
  report: PairsReport;
  acknowledge?: true;
  onRestart(): void;
}

export function QueueCard({ report, acknowledge, onRestart }: QueueCardProps): ReactNode {
  const { slug } = useProject();
  const { filters, change } = useFilters();
  const status = PAIR_STATUSES.find((each) => each === filters.status) ?? "proposed";
  const kind = PAIR_KINDS.find((each) => each === filters.kind);
  const query = usePages(
    "GET /projects/{slug}/pairs",
    { slug, status, kind, acknowledge },
    { staleTime: Infinity },
  );
  const tally = kind ? report.kinds[kind] : report.all;
  return (
    <Card flush aria-label="Pairs">
      <div className="flex flex-wrap justify-between gap-2 border-b px-4 py-2">
        <Segmented
          label="Status"
          value={status}
          onChange={(value) => change({ status: value })}
          options={PAIR_STATUSES.map((value) => ({
            value,
            label: `${STATUSES[value]} ${number(tally[value])}`,
          }))}
        />
        <Segmented
          label="Kind"
          value={kind ?? ""}
          onChange={(value) => change({ kind: value || undefined })}
          options={[
            { value: "", label: "All kinds" },
            ...PAIR_KINDS.map((value) => ({ value, label: KINDS[value].name, title: KINDS[value].meaning })),
          ]}
        />
      </div>
      <Loaded query={query} skeleton={<Skeleton className="m-4 h-96" />}>
        {(pages) => {
          const pairs = pages.flatMap((page) => page.pairs);
          return pairs.length > 0 || query.hasNextPage ? (
            <PairQueue key={`${status} ${kind}`} pairs={pairs} query={query} onRestart={onRestart} />
          ) : (
            <EmptyState
              title={`No pair${kind ? " of this kind" : ""} is ${STATUSES[status].toLowerCase()}`}
              description={
                status === "proposed" &&
                kind !== "better" &&
                "Propose negatives makes more from the gold’s +1 steps."
              }
            />
          );
        }}
      </Loaded>
    </Card>
  );
}
