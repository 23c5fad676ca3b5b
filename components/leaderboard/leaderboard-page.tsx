"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Trophy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { GoldNotices } from "@/components/agents/gold-notices";
import { useProject } from "@/components/shell/use-project";
import { CountWarning } from "@/components/tasks/count-warning";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded, Skeleton } from "@/components/ui/states";
import { codeOf } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import type { BoardFilter, Leaderboard } from "@/lib/contracts/leaderboard";
import { count } from "@/lib/domain/wording";
import { useView } from "./address";
import { BoardTable } from "./board-table";
import { FilterBar } from "./filter-bar";
import { ProbesCard } from "./probes-card";
import { SharedCard } from "./shared-card";
import { SignalView } from "./signal-view";
import { StepsDialog } from "./steps-dialog";

function NothingToRank({ board: { policies, runs, pending } }: { board: Leaderboard }): ReactNode {
  const base = `/projects/${useProject().slug}`;
  const link = (path: string, label: string, variant?: "primary"): ReactNode => (
    <ButtonLink href={base + path} variant={variant}>
      {label}
    </ButtonLink>
  );
  if (pending > 0) return null;
  return (
    <Card>
      {policies.length === 0 ? (
        <EmptyState
          icon={Trophy}
          title="No gold yet"
          description="Judges and reward models are ranked here by how well they match your gold. Label some runs, or adopt the labels that came with an import."
          action={
            <>
              {link("", "Label runs", "primary")}
              {link("/import/labels", "Adopt imported labels")}
              {link("/signals", "Upload predictions")}
            </>
          }
        />
      ) : runs === 0 ? (
        <EmptyState
          icon={Trophy}
          title="No gold matches"
          action={link("/leaderboard", "Clear the filters")}
        />
      ) : (
        <EmptyState
          icon={Trophy}
          title="No signal to rank yet"
          description={`Upload a judge's labels or a reward model's scores to see how well they match your ${count(runs, "gold run")}.`}
          action={
            <>
              {link("/signals", "Upload predictions", "primary")}
              {link("/judges", "Run a judge")}
            </>
          }
        />
      )}
    </Card>
  );
}

function Board({ board, filter }: { board: Leaderboard; filter: BoardFilter }): ReactNode {
  const [{ signal }] = useView();
  const { signals, runs, pending, withheld } = board;
  const chosen = signals.find(({ id }) => id === signal);
  return (
    <>
      <GoldNotices pending={pending} withheld={withheld} />
      {runs === 0 || signals.length === 0 ? (
        <NothingToRank board={board} />
      ) : chosen ? (
        <SignalView key={chosen.id} board={board} row={chosen} filter={filter} />
      ) : (
        <>
          <BoardTable board={board} />
          <ProbesCard signals={signals} />
          <SharedCard shared={board.shared} />
        </>
      )}
      <StepsDialog signal={chosen} filter={filter} />
    </>
  );
}

export function LeaderboardPage(): ReactNode {
  const { slug } = useProject();
  const [{ policy, split, common }] = useView();
  const [acknowledge, setAcknowledge] = useState<true>();
  const filter = { policy, split, common, acknowledge };
  const query = useApi(
    "GET /projects/{slug}/leaderboard",
    { slug, ...filter },
    {
      placeholderData: keepPreviousData,
      // Reading again would cost a lead who also labels the tasks approved since.
      refetchOnWindowFocus: false,
      refetchInterval: ({ state: { data } }) => Boolean(data?.pending || data?.humans.pending) && 2000,
    },
  );
  return (
    <div className="space-y-5">
      <PageHeader
        title="Leaderboard"
        description="How well each signal (a judge or reward model) matches the gold."
        actions={query.data && <FilterBar board={query.data} />}
      />
      {codeOf(query.error) === "would-expose" ? (
        <Card>
          <CountWarning onAccept={() => setAcknowledge(true)} />
        </Card>
      ) : (
        <Loaded query={query} skeleton={<Skeleton className="h-72" />}>
          {(board) => (
            <div aria-busy={query.isPlaceholderData} className="space-y-5 aria-busy:opacity-60">
              <Board board={board} filter={filter} />
            </div>
          )}
        </Loaded>
      )}
    </div>
  );
}
