import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { BoardRow } from "@/lib/contracts/leaderboard";
import { count, number } from "@/lib/domain/wording";
import { useView } from "./address";

/** What to know of a signal before trusting its figures. */
export function SignalNotes({ row }: { row: BoardRow }): ReactNode {
  const { card, helped, beatsBaseline, heldBack, cost } = row;
  return (
    <span className="flex flex-wrap gap-1 empty:hidden">
      {!!cost?.probeBudget && (
        <Badge
          tone="accent"
          title={`It could run up to ${count(cost.probeBudget, "check")} on each run's final state`}
        >
          With probes
        </Badge>
      )}
      {beatsBaseline === false && (
        <Badge tone="warn" title="Always saying +1 labels at least as many of the same steps right">
          Does not beat always +1
        </Badge>
      )}
      {!!card?.failedRuns && <Badge>{count(card.failedRuns, "run")} failed</Badge>}
      {!!card?.missingRuns && <Badge>{count(card.missingRuns, "run")} missing</Badge>}
      {helped > 0 && (
        <Badge title="Their gold was made with this signal's suggestions, or adopted from it">
          {count(helped, "run")} left out: its own gold
        </Badge>
      )}
      {!!heldBack && (
        <Badge title="Counted over all of this judge's versions. Each look makes the split a weaker test">
          Held-back scorings: {number(heldBack)}
        </Badge>
      )}
    </span>
  );
}

const UNSCORED = {
  "tuning-only": "Not run on the held-back goals, so it is scored only under the tuning split.",
  "own-gold": "Not scored: it has no prediction for gold that it did not help to make.",
  "no-records": "Not scored: it has no prediction for any of this gold.",
};

export function Unscored({ row: { unscored } }: { row: BoardRow }): ReactNode {
  const [, change] = useView();
  return (
    <span className="flex flex-wrap items-center gap-x-3 text-[13px] text-muted">
      {unscored && UNSCORED[unscored]}
      {unscored === "tuning-only" && (
        <Button size="sm" onClick={() => change({ split: "tuning" })}>
          Show the tuning split
        </Button>
      )}
    </span>
  );
}
