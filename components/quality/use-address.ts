import { usePathname, useSearchParams } from "next/navigation";
import { withQuery } from "@/lib/client/task-filter";
import type { Selection } from "@/lib/domain/quality/selection";
import { filterOf, type Values } from "./requests";

/** `whole` is for a figure that ignores the filters on time and person. */
export type Opening = Selection & { whole?: true };

export interface Address {
  all: Values;
  filter: Values;
  field?: string;
  withInherited: boolean;
  /** The query of the list that is open. */
  list: Values | null;
  change(values: Values): void;
  open(selection: Opening | Record<string, string | number | boolean>): void;
  /** Changes the open list with no new entry in the browser's history. */
  turn(values: Values): void;
}

const queryOf = (values: object): string =>
  new URLSearchParams(
    Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]])),
  ).toString();

/** The page's whole state lives in its address, so a view can be shared and Back returns to an open list. */
export function useAddress(): Address {
  const path = usePathname();
  const all: Values = Object.fromEntries(useSearchParams());
  const list: Values | null = all.list ? Object.fromEntries(new URLSearchParams(all.list)) : null;
  const go = (values: Values, how: "pushState" | "replaceState" = "pushState"): void =>
    history[how](null, "", withQuery(path, { ...all, ...values }));
  return {
    all,
    filter: filterOf(all),
    field: all.field,
    withInherited: all.inherited !== "false",
    list,
    change: (values) => go(values),
    open: (selection) => go({ list: queryOf(selection) }),
    turn: (values) => go({ list: queryOf({ ...list, ...values }) }, "replaceState"),
  };
}
