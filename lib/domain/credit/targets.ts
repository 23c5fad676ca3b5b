import { dustOf } from "./interval";
import type { StepCredit } from "./terms";

/** AgentPRM's targets for a step. Each is null where a promise that it needs was not measured. */
export interface StepTargets extends StepCredit {
  /** Q(t) − Q(t−1), where Q is the promise. */
  progress: number | null;
  /** The sum of the progress over the horizon, with each further step's weighed by another λ. */
  advantage: number | null;
  /** Q(t−1) plus the advantage: the λ-return. */
  target: number | null;
  /** How many steps in a row have a promise, from this one on. */
  horizon: number;
}

/**
 * The reward comes at the end and is not discounted, so the temporal difference at a step is its progress.
 * No rollout measures the value before step 0, so that step has no progress and no advantage. It has a
 * target, out of which Q(t−1) cancels. `credit` is in the order of the steps.
 */
export function targetsOf(credit: StepCredit[], lambda: number): StepTargets[] {
  const promises = new Map(credit.map(({ step, promise }) => [step, promise]));
  const ahead = new Map<number, { target: number; horizon: number }>();
  for (const { step, promise } of credit.toReversed()) {
    if (promise === null) continue;
    const { target, horizon } = ahead.get(step + 1) ?? { target: promise, horizon: 0 };
    ahead.set(step, { target: promise + lambda * (target - promise), horizon: horizon + 1 });
  }
  return credit.map((own) => {
    const before = promises.get(own.step - 1) ?? null;
    const { target = null, horizon = 0 } = ahead.get(own.step) ?? {};
    return { ...own, progress: gain(before, own.promise), advantage: gain(before, target), target, horizon };
  });
}

export function gain(from: number | null, to: number | null): number | null {
  if (from === null || to === null) return null;
  return Math.abs(to - from) <= dustOf([from, to]) ? 0 : to - from;
}
