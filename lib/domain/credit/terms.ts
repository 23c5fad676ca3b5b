/** The branch that takes the recorded action. Any other name is an alternative's. */
export const FACTUAL = "factual";

export interface Rollout {
  step: number;
  branch: string;
  return: number;
}

export const CREDIT_STATUSES = ["helped", "hurt", "unresolved", "unmeasured"] as const;
export type CreditStatus = (typeof CREDIT_STATUSES)[number];

/** What the rollouts from one step say of it. */
export interface StepCredit {
  step: number;
  /** The mean factual return. Null with no factual rollout. */
  promise: number | null;
  /** The promise less the mean of the alternatives' means. Null where it is unmeasured. */
  effect: number | null;
  /** 95%. */
  interval: [low: number, high: number] | null;
  status: CreditStatus;
  /** The factual one first. */
  branches: { name: string; rollouts: number; mean: number }[];
}
