import type { TaskFilter } from "@/lib/contracts/task-filter";
import { FILTER_KEYS } from "@/lib/domain/project/task-filter";

/** The filter in a page's address. The server checks its values. */
export function filterFrom(params: Pick<URLSearchParams, "get">): TaskFilter {
  return Object.fromEntries(FILTER_KEYS.flatMap((key) => (params.get(key) ? [[key, params.get(key)]] : [])));
}

/** A page's address with these values as its query, the empty ones left out. */
export function withQuery(path: string, values: Record<string, string | undefined>): string {
  const given = Object.entries(values).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}
