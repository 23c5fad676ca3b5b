/** A hard negative's element is the nearest one, one used at another step, or both. */
export const NEGATIVE_KINDS = ["spatial", "temporal", "spatiotemporal"] as const;
export type NegativeKind = (typeof NEGATIVE_KINDS)[number];

export const PAIR_KINDS = ["better", ...NEGATIVE_KINDS] as const;
export type PairKind = (typeof PAIR_KINDS)[number];

export const PAIR_STATUSES = ["proposed", "accepted", "rejected"] as const;
export type PairStatus = (typeof PAIR_STATUSES)[number];
