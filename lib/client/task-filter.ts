import type { TaskFilter } from "@/lib/contracts/task-filter";
import { FILTER_KEYS } from "@/lib/domain/project/task-filter";

/** The filter in a page's address. The server checks its values. */
export function filterFrom(params: Pick<URLSearchParams, "get">): TaskFilter {
  return Object.fromEntries(FILTER_KEYS.flatMap((key) => (params.get(key) ? [[key, params.get(key)]] : [])));
}
