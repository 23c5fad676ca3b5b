export const FILTER_KEYS = [
  "search",
  "state",
  "person",
  "policy",
  "label",
  "disagreement",
  "metadata",
  "import",
] as const;
export type FilterKey = (typeof FILTER_KEYS)[number];

/** That a task matches one of these says something of its labels. */
export const REVEALING_KEYS = ["label", "disagreement", "metadata"] as const satisfies FilterKey[];

export function isRevealing(filter: Partial<Record<FilterKey, string>>): boolean {
  return REVEALING_KEYS.some((key) => filter[key]);
}

export const DISAGREEMENTS = ["any", "none", "reworked", "adjudicated", "audit"] as const;
export type Disagreement = (typeof DISAGREEMENTS)[number];

export const TASK_SORTS = [
  "imported",
  "newest",
  "priority",
  "moved",
  "waiting",
  "longest",
  "shortest",
] as const;
export type TaskSort = (typeof TASK_SORTS)[number];

export const MAX_PRIORITY = 1000;

/** NAME=VALUE, where the value may hold further equals signs. */
export function splitPair(pair: string): [name: string, value: string] {
  const [name = "", ...rest] = pair.split("=");
  return [name, rest.join("=")];
}
