import { useSearchParams } from "next/navigation";
import type { TaskState } from "@/lib/domain/workflow/states";
import { asState } from "./states";

export interface TaskFilters {
  state?: TaskState;
  search: string;
  /** The cursor of each page after the first, up to the one shown, so that Previous survives a reload. */
  trail: number[];
}

export const SEARCH_LENGTH = 200;

/** The list's filters live in the address. Changing one returns to the first page. */
export function useTaskFilters(): [TaskFilters, (change: Partial<TaskFilters>) => void] {
  const params = useSearchParams();
  const filters: TaskFilters = {
    state: asState(params.get("state")),
    search: (params.get("search") ?? "").slice(0, SEARCH_LENGTH),
    trail: (params.get("after")?.match(/\d{1,9}/g) ?? []).map(Number),
  };

  function change(changed: Partial<TaskFilters>): void {
    const { state = "", search, trail } = { ...filters, trail: [], ...changed };
    const given = Object.entries({ state, search, after: trail.join("-") }).filter(([, value]) => value);
    const address = given.length ? `?${new URLSearchParams(given)}` : location.pathname;
    // Typing should not fill the browser's history.
    history["search" in changed ? "replaceState" : "pushState"](null, "", address);
  }
  return [filters, change];
}
