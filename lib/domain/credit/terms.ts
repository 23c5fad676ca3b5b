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

/** The largest size of a return. Far larger ones would overflow when they are added. */
export const MOST_RETURN = 1e15;

/** A file of rollouts is held in memory, and stored in one transaction. */
export const ROLLOUT_BYTES = 50 * 1024 ** 2;
export const MOST_UPLOADED = 50_000;
export const SPLIT_BY_RUN = "Split it between runs, and upload the parts under one name";
export const ROLLOUTS_TOO_LARGE = `The file is over ${ROLLOUT_BYTES / 1024 ** 2} MB. ${SPLIT_BY_RUN}.`;

/** Of generalized advantage estimation. */
export const DEFAULT_LAMBDA = 0.95;
