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

export const DISAGREEMENTS = ["any", "none", "reworked", "adjudicated", "audit"] as const;
