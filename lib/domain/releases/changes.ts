import type { Cells, Value } from "../cells/cell";
import { sameValue } from "../cells/values";
import { type Split, SPLITS } from "./splits";

export interface CellChange {
  path: string;
  /** Null where the cell was not answered. */
  from: Value | null;
  to: Value | null;
}

const byPath = new Intl.Collator("en", { numeric: true });

/** The cells whose values differ. A note or evidence alone is no change. */
export function changedCells(before: Cells, after: Cells): CellChange[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .map((path) => ({ path, from: before[path]?.value ?? null, to: after[path]?.value ?? null }))
    .filter(({ from, to }) => !sameValue(from, to))
    .sort((a, b) => byPath.compare(a.path, b.path));
}

export interface Placed {
  group: string;
  split: Split;
}

export interface Move {
  group: string;
  from: Split[];
  to: Split[];
}

function splitsByGroup(placed: Placed[]): Map<string, Set<Split>> {
  const groups = new Map<string, Set<Split>>();
  for (const { group, split } of placed)
    groups.set(group, (groups.get(group) ?? new Set<Split>()).add(split));
  return groups;
}

/** Goals in both releases that are not in one split throughout. Goals joined since a release can be in two of its splits. */
export function movedGoals(before: Placed[], after: Placed[]): Move[] {
  const earlier = splitsByGroup(before);
  const listed = (splits: Set<Split>): Split[] => SPLITS.filter((split) => splits.has(split));
  return [...splitsByGroup(after)].flatMap(([group, to]) => {
    const from = earlier.get(group);
    return from && new Set([...from, ...to]).size > 1 ? [{ group, from: listed(from), to: listed(to) }] : [];
  });
}
