import { keepPreviousData, useInfiniteQuery, type UseInfiniteQueryResult } from "@tanstack/react-query";
import { api, type ApiInput, type ApiOutput, type Cursor, type PagedKey } from "./api";

export type Pages<Key extends PagedKey> = UseInfiniteQueryResult<ApiOutput<Key>[]>;

interface PageOptions<Key extends PagedKey> {
  /** Keeps the rows on screen while those of a new input load. */
  keep?: boolean;
  enabled?: boolean;
  /** Infinity for rows that must hold still while someone works through them. */
  staleTime?: number;
  refetchInterval?: number | ((pages: ApiOutput<Key>[]) => number | false);
}

/** A list that is read a page at a time, by its cursor. */
export function usePages<Key extends PagedKey>(
  key: Key,
  input: ApiInput<Key>,
  { keep, refetchInterval, ...options }: PageOptions<Key> = {},
): Pages<Key> {
  return useInfiniteQuery({
    queryKey: [key, input, "pages"],
    queryFn: ({ pageParam, signal }) => api(key, { ...input, cursor: pageParam }, { signal }),
    initialPageParam: undefined as Cursor | undefined,
    getNextPageParam: (page) => (page as { next: Cursor | null }).next ?? undefined,
    select: ({ pages }) => pages,
    placeholderData: keep ? keepPreviousData : undefined,
    ...options,
    refetchInterval:
      typeof refetchInterval === "function"
        ? ({ state }) => refetchInterval(state.data?.pages ?? [])
        : refetchInterval,
    // What a person may see changes as they take and finish tasks, so no list is kept for a later visit.
    gcTime: 0,
  });
}
