import { keepPreviousData } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Glossary } from "@/components/charts/glossary";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Loaded, Skeleton } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import type { BoardFilter, BoardRow, Leaderboard, SignalDetail } from "@/lib/contracts/leaderboard";
import { policyTitle } from "@/lib/domain/agents/names";
import { FIGURE_TITLES, type FigureName, FIGURES } from "@/lib/domain/signals/figures";
import type { Scorecard } from "@/lib/domain/signals/report";
import { count } from "@/lib/domain/wording";
import { useChoice, useView } from "./address";
import { BestOfNCard } from "./best-of-n-card";
import { CalibrationCard } from "./calibration-card";
import { strictDiffers } from "./columns";
import { ComparisonCard } from "./comparison-card";
import { ConfusionCard } from "./confusion-card";
import { PoliciesCard } from "./policies-card";
import { Score } from "./score";
import { SignalNotes, Unscored } from "./signal-notes";
import { formatOf, MEANINGS, probesOf, termsOf, tokensOf } from "./wording";

const MOST_NAMED = 8;
const BESIDE_A_CHART: FigureName[] = ["explorationPunished", "auroc", "brier"];

function costOf({ cost, kind, card }: BoardRow): string {
  if (!cost) return kind === "judge" ? " Its cost was not recorded." : "";
  const probes = cost.probeBudget > 0 ? ` and ${probesOf(cost)} probes` : "";
  return ` A run took ${tokensOf(cost)} tokens${probes}${cost.runs === card?.runs ? "" : `, over the ${count(cost.runs, "run")} whose cost is known`}.`;
}

function FiguresCard({ card, cost }: { card: Scorecard; cost: string }): ReactNode {
  const names = FIGURES.filter(
    (name) =>
      card[name].value !== null &&
      !BESIDE_A_CHART.includes(name) &&
      (name !== "strictFirstErrorAccuracy" || strictDiffers(card)),
  );
  if (names.length === 0) return null;
  return (
    <Card
      flush
      title="Figures"
      description={`On ${count(card.runs, "gold run")}, with 95% intervals.${cost}`}
    >
      <dl className="grid grid-cols-2 gap-4 p-4 sm:grid-cols-3">
        {names.map((name) => (
          <div key={name}>
            <dt className="text-xs text-muted" title={MEANINGS[name]}>
              {FIGURE_TITLES[name]}
            </dt>
            <dd>
              <Score figure={card[name]} format={formatOf(name)} strong inline />
            </dd>
          </div>
        ))}
      </dl>
      <Glossary title="What the figures mean" terms={termsOf(names)} />
    </Card>
  );
}

function UncoveredNotice({ uncovered }: Pick<SignalDetail, "uncovered">): ReactNode {
  if (uncovered.length === 0) return null;
  const named = uncovered
    .slice(0, MOST_NAMED)
    .map((each) => `${policyTitle(each)}: ${count(each.runs, "run")}`);
  return (
    <Notice tone="warn" title="It scores policies that the gold set does not cover">
      {named.join("; ")}
      {uncovered.length > MOST_NAMED && `; and ${uncovered.length - MOST_NAMED} more`}. Another policy makes
      other errors, so these figures may not hold there. Label some of those runs.
    </Notice>
  );
}

export function SignalView({
  board,
  row,
  filter,
}: {
  board: Leaderboard;
  row: BoardRow;
  filter: BoardFilter;
}): ReactNode {
  const { slug } = useProject();
  const { id, name, card } = row;
  const [, change] = useView();
  const [against] = useChoice("against");
  const rivals = board.signals.filter((each) => each.card && each.id !== id);
  const rival = rivals.find((each) => each.id === against);
  const query = useApi(
    "GET /projects/{slug}/leaderboard/detail",
    { slug, ...filter, signal: id, against: rival?.id },
    {
      enabled: card !== null && board.pending === 0,
      placeholderData: keepPreviousData,
      refetchOnWindowFocus: false,
    },
  );
  // The button that led here is gone, and may have been far down the page.
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <Button size="sm" onClick={() => change({ signal: undefined })}>
          <ArrowLeft /> All signals
        </Button>
        <h2 ref={heading} tabIndex={-1} className="text-base font-semibold wrap-anywhere outline-none">
          {name}
        </h2>
        <SignalNotes row={row} />
      </div>
      {card ? (
        <>
          {query.data && <UncoveredNotice uncovered={query.data.uncovered} />}
          <div className="grid gap-5 lg:grid-cols-2 lg:*:last:odd:col-span-2">
            {card.stepAccuracy.value !== null && <ConfusionCard card={card} />}
            <FiguresCard card={card} cost={costOf(row)} />
            {(card.auroc.value ?? card.brier.value) !== null && <CalibrationCard card={card} />}
            <Loaded query={query} skeleton={<Skeleton className="h-72" />}>
              {({ comparison, bestOfN }) => (
                <>
                  <BestOfNCard best={bestOfN} />
                  <ComparisonCard
                    comparison={comparison}
                    rivals={rivals}
                    rival={rival}
                    stale={query.isPlaceholderData}
                  />
                </>
              )}
            </Loaded>
          </div>
          {query.data && <PoliciesCard policies={query.data.policies} />}
        </>
      ) : (
        <Card>
          <Unscored row={row} />
        </Card>
      )}
    </>
  );
}
