import { effectInterval, meanOf } from "./interval";
import { FACTUAL, type Rollout, type StepCredit } from "./terms";

function creditOfStep(step: number, returns: Map<string, number[]>): StepCredit {
  const factual = returns.get(FACTUAL);
  const others = [...returns.keys()].filter((name) => name !== FACTUAL).sort();
  const branches = [...(factual ? [FACTUAL] : []), ...others].map((name) => {
    const own = returns.get(name)!.sort((a, b) => a - b);
    return { name, rollouts: own.length, mean: meanOf(own) };
  });
  const promise = factual ? meanOf(factual) : null;
  if (!factual || others.length === 0)
    return { step, promise, effect: null, interval: null, status: "unmeasured", branches };
  const alternatives = others.map((name) => returns.get(name)!);
  const effect = meanOf(factual) - meanOf(alternatives.map(meanOf));
  const interval = effectInterval(factual, alternatives);
  const status = interval[0] > 0 ? "helped" : interval[1] < 0 ? "hurt" : "unresolved";
  return { step, promise, effect, interval, status, branches };
}

/** What one run's rollouts say of each step that has any, in the order of the steps. */
export function creditOf(rollouts: Rollout[]): StepCredit[] {
  const steps = new Map<number, Map<string, number[]>>();
  for (const { step, branch, return: value } of rollouts) {
    const branches = steps.get(step) ?? steps.set(step, new Map()).get(step)!;
    (branches.get(branch) ?? branches.set(branch, []).get(branch)!).push(value);
  }
  return [...steps].sort(([a], [b]) => a - b).map(([step, returns]) => creditOfStep(step, returns));
}
