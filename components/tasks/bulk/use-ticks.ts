import { useStateFor } from "@/lib/client/use-state-for";

export interface Ticks {
  /** The ticked tasks, or everything that matches the filter. */
  ticked: string[] | "all";
  has(id: string): boolean;
  set(ids: string[], on: boolean): void;
  takeAll(): void;
  clear(): void;
}

/** Ticks last from page to page, and go when the filter changes, so that no action reaches a task out of sight. */
export function useTicks(filterKey: string, page: string[]): Ticks {
  const [ticked, setTicked] = useStateFor<Ticks["ticked"]>(filterKey, () => []);
  return {
    ticked,
    has: (id) => ticked === "all" || ticked.includes(id),
    set: (ids, on) =>
      setTicked((old) => [
        ...(old === "all" ? page : old).filter((id) => !ids.includes(id)),
        ...(on ? ids : []),
      ]),
    takeAll: () => setTicked("all"),
    clear: () => setTicked([]),
  };
}
