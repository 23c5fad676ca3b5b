import { CREDIT_STATUSES } from "../credit/terms";

/** The replay signal that live forks go to, unless another is named. */
export const FORKS_SIGNAL = "forks";

/** A step is `pending` until a job has all its rollouts, and `failed` if it cannot get them. Neither has an effect. */
export const FORK_STATUSES = [...CREDIT_STATUSES, "failed", "pending"] as const;
export type ForkStatus = (typeof FORK_STATUSES)[number];

export interface ForkSettings {
  /** Rollouts of the recorded action. */
  factual: number;
  /** Distinct alternatives to look for. */
  alternatives: number;
  /** Rollouts of each alternative. */
  rollouts: number;
}

export const DEFAULT_FORK_SETTINGS: ForkSettings = { factual: 8, alternatives: 4, rollouts: 4 };
export const LEAST_ROLLOUTS = 3;
export const MOST_ROLLOUTS = 200;
export const MOST_ALTERNATIVES = 8;
export const MOST_FORKED_STEPS = 10_000;
