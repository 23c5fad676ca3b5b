import { keepPreviousData, useInfiniteQuery, type UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { messageOf } from "@/components/accounts/form";
import { Button } from "@/components/ui/button";
import { api, type ApiInput, type ApiOutput } from "@/lib/client/api";

type PagedKey =
  "GET /notices" | `GET /projects/{slug}/${"feedback" | "questions" | "questions/mine" | "precedents"}`;

export type Pages<Key extends PagedKey> = UseInfiniteQueryResult<ApiOutput<Key>[]>;

/** A list that is read a page at a time, by its cursor. */
export function usePages<Key extends PagedKey>(
  key: Key,
  input: ApiInput<Key>,
  { keep, refetchInterval }: { keep?: boolean; refetchInterval?: number } = {},
): Pages<Key> {
  return useInfiniteQuery({
    queryKey: [key, input, "pages"],
    queryFn: ({ pageParam, signal }) => api(key, { ...input, cursor: pageParam }, { signal }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => (page as ApiOutput<PagedKey>).next ?? undefined,
    select: ({ pages }) => pages,
    placeholderData: keep ? keepPreviousData : undefined,
    refetchInterval,
    // What a person may see changes as they take and finish tasks, so no list is kept for a later visit.
    gcTime: 0,
  });
}

export function MorePages({ query }: { query: UseInfiniteQueryResult<unknown> }): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <div className="flex flex-col items-center gap-2 py-2">
      {query.isFetchNextPageError && (
        <p role="alert" className="text-xs text-bad">
          {messageOf(query.error)}
        </p>
      )}
      <Button size="sm" pending={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
        Show more
      </Button>
    </div>
  );
}
