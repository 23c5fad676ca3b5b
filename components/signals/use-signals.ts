import { useEffect } from "react";
import { useProject } from "@/components/shell/use-project";
import { usePages } from "@/lib/client/pages";
import type { SignalSummary } from "@/lib/contracts/predictions";

/** Every signal of the project that predicts, which a replay signal does not. `signals` is undefined until the first page is in. */
export function useSignals(): { signals: SignalSummary[] | undefined; error: Error | null } {
  const { slug } = useProject();
  const { data, error, hasNextPage, isFetching, fetchNextPage } = usePages(
    "GET /projects/{slug}/predictions",
    { slug },
  );
  useEffect(() => {
    if (hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [hasNextPage, isFetching, error, fetchNextPage]);
  return { signals: data?.flatMap((page) => page.signals.filter(({ kind }) => kind !== "replay")), error };
}
