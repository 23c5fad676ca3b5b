/** What a label of 0 becomes where a format has only true and false. */
export const ZERO_TREATMENTS = ["true", "false", "stop"] as const;
export type ZeroTreatment = (typeof ZERO_TREATMENTS)[number];
