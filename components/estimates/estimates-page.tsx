"use client";

import { Dices } from "lucide-react";
import { usePathname, useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { GoldNotices } from "@/components/agents/gold-notices";
import { useProject } from "@/components/shell/use-project";
import { SignalPicker } from "@/components/signals/signal-picker";
import { CountWarning } from "@/components/tasks/count-warning";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded, Skeleton } from "@/components/ui/states";
import { type ApiOutput, codeOf } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { withQuery } from "@/lib/client/task-filter";
import { number } from "@/lib/domain/wording";
import { PolicyCard } from "./policy-card";

type Report = ApiOutput<"GET /projects/{slug}/estimates">;

function Policies({ report, hasSignal }: { report: Report; hasSignal: boolean }): ReactNode {
  const { slug } = useProject();
  const { drawing, policies, morePolicies } = report;
  const toOrder = (
    <ButtonLink size="sm" href={`/projects/${slug}/assist#order`}>
      Set the queue’s order
    </ButtonLink>
  );
  if (!policies.some(({ sampled }) => sampled > 0)) {
    const inProgress = policies.reduce((sum, policy) => sum + policy.inProgress, 0);
    return (
      <Card>
        <EmptyState
          icon={Dices}
          title="No random gold yet"
          description={
            drawing
              ? `The queue hands out a random share, and estimates appear as it is approved. Drawn tasks in progress: ${number(inProgress)}.`
              : "An estimate holds only if its gold was drawn at random. Order the queue at random, or by a signal with a random share."
          }
          action={!drawing && toOrder}
        />
      </Card>
    );
  }
  const unlabelled = policies.some(({ sampled, runs }) => sampled < runs);
  return (
    <>
      {!drawing && unlabelled && (
        <Notice action={toOrder}>
          The queue is in the order of import, so no more random gold is being drawn.
        </Notice>
      )}
      {!unlabelled && <Notice>Every run is gold, so a signal has nothing left to stand in for.</Notice>}
      {unlabelled && !hasSignal && (
        <Notice>Choose a signal to narrow these intervals with its predictions for the other runs.</Notice>
      )}
      {policies.map((policy) => (
        <PolicyCard key={policy.id} policy={policy} hasSignal={hasSignal} />
      ))}
      <p className="max-w-3xl text-xs text-muted">
        Only gold of the random share is used, or all of a policy’s where every run is gold. It corrects the
        signal’s bias, so a poor signal gains nothing and does no harm. Intervals are 95%, and take goals as
        independent.
        {morePolicies > 0 && ` Policies with fewer runs that are not shown: ${number(morePolicies)}.`}
      </p>
    </>
  );
}

export function EstimatesPage(): ReactNode {
  const { slug } = useProject();
  const path = usePathname();
  const signal = useSearchParams().get("signal") || undefined;
  // A signal covers more tasks than the gold does, so going on with one is no consent to another.
  const [accepted, setAccepted] = useState<{ signal?: string }>();
  const query = useApi(
    "GET /projects/{slug}/estimates",
    { slug, signal, acknowledge: (accepted && accepted.signal === signal) || undefined },
    { refetchOnWindowFocus: false, refetchInterval: ({ state }) => Boolean(state.data?.pending) && 1000 },
  );
  return (
    <div className="space-y-4">
      <PageHeader
        title="Estimates"
        description="How often each agent succeeds and errs, without labeling every run: from a random sample of gold, and a judge’s predictions for the rest."
        actions={
          <SignalPicker
            label="Signal"
            className="w-64"
            value={signal}
            onChange={(id) => history.pushState(null, "", withQuery(path, { signal: id }))}
          />
        }
      />
      {codeOf(query.error) === "would-expose" ? (
        <Card>
          {signal && (
            <Notice tone="warn">
              This covers every task that the signal predicts, those in the queue too.
            </Notice>
          )}
          <CountWarning onAccept={() => setAccepted({ signal })} />
        </Card>
      ) : (
        <Loaded query={query} skeleton={<Skeleton className="h-72" />}>
          {(report) => (
            <>
              <GoldNotices {...report} />
              <Policies report={report} hasSignal={Boolean(signal)} />
            </>
          )}
        </Loaded>
      )}
    </div>
  );
}
