import { CheckCheck, Undo2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState, ErrorState, Skeleton } from "@/components/ui/states";
import { urlOf, warmImage } from "@/components/viewer/preload";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { Pages } from "@/lib/client/pages";
import type { ShownPair } from "@/lib/contracts/pairs";
import { count, number } from "@/lib/domain/wording";
import { PairView } from "./pair-view";
import { useQueue } from "./use-queue";
import { STATUSES } from "./words";

const PAIRS_AHEAD = 8;
const SCREENS_AHEAD = 4;

interface PairQueueProps {
  pairs: ShownPair[];
  query: Pages<"GET /projects/{slug}/pairs">;
  onRestart(): void;
}

export function PairQueue({ pairs, query, onRestart }: PairQueueProps): ReactNode {
  const { at, statusAt, move, decide, undo } = useQueue(pairs);
  const { hasNextPage, isFetching, error, fetchNextPage } = query;
  const pair = pairs[at];
  const status = statusAt(at);

  useEffect(() => {
    for (const { screen } of pairs.slice(at + 1, at + 1 + SCREENS_AHEAD)) warmImage(urlOf(screen));
    if (hasNextPage && !isFetching && !error && pairs.length - at <= PAIRS_AHEAD) void fetchNextPage();
  }, [at, pairs, hasNextPage, isFetching, error, fetchNextPage]);

  const quality = pair?.kind === "better" ? "better" : "worse";
  const group = "Pairs";
  useShortcuts([
    {
      id: "pairs.accept",
      keys: ["y"],
      label: `Accept: it is ${quality}`,
      group,
      run: () => decide("accepted"),
    },
    {
      id: "pairs.reject",
      keys: ["n"],
      label: `Reject: it is not ${quality}`,
      group,
      run: () => decide("rejected"),
    },
    { id: "pairs.next", keys: ["j", "right"], label: "Skip", group, repeat: true, run: () => move(at + 1) },
    { id: "pairs.back", keys: ["k", "left"], label: "Back", group, repeat: true, run: () => move(at - 1) },
    { id: "pairs.undo", keys: ["u", "mod+z"], label: "Undo", group, run: () => undo?.() },
  ]);

  function end(): ReactNode {
    if (error) return <ErrorState error={error} onRetry={fetchNextPage} />;
    if (hasNextPage) return <Skeleton className="m-4 h-80" />;
    const skipped = pairs.filter((_, place) => statusAt(place) === "proposed").length;
    return (
      <EmptyState
        icon={CheckCheck}
        title="That was the last one"
        description={skipped > 0 && `You skipped ${count(skipped, "pair")}.`}
        action={skipped > 0 && <Button onClick={onRestart}>Go through those</Button>}
      />
    );
  }

  return (
    <>
      {pair ? <PairView pair={pair} /> : end()}
      <div className="flex flex-wrap items-center gap-2 border-t px-4 py-2.5">
        <Button variant="ghost" keys="K" disabled={at === 0} onClick={() => move(at - 1)}>
          Back
        </Button>
        <Button variant="ghost" keys="J" disabled={!pair} onClick={() => move(at + 1)}>
          {status === "proposed" ? "Skip" : "Next"}
        </Button>
        <Button variant="ghost" keys="U" disabled={!undo} onClick={undo}>
          <Undo2 /> Undo
        </Button>
        {pair && (
          <>
            <p role="status" className="mr-1 ml-auto flex items-center gap-2">
              <span className="sr-only">Pair {number(at + 1)}.</span>
              {status && status !== "proposed" && (
                <Badge tone={status === "accepted" ? "good" : "bad"}>{STATUSES[status]}</Badge>
              )}
              <span className="font-medium">
                Is {pair.kind === "better" ? "this action" : "the negative"} {quality} than the recorded
                action?
              </span>
            </p>
            <Button variant="primary" keys="Y" className="w-24 capitalize" onClick={() => decide("accepted")}>
              {quality}
            </Button>
            <Button keys="N" className="w-30" onClick={() => decide("rejected")}>
              Not {quality}
            </Button>
          </>
        )}
      </div>
    </>
  );
}
