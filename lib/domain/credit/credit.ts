import { groupBy } from "../group-by";
import { meanOf } from "../sums";
import { dustOf, effectInterval, effectOf, spanOf } from "./interval";
import { FACTUAL, type Rollout, type StepCredit } from "./terms";

function creditOfStep(step: number, rollouts: Rollout[], possible: [number, number]): StepCredit {
  const returns = groupBy(rollouts, ({ branch }) => branch);
  // Sorted, so that sums come out the same to the last digit in whatever order the rollouts arrived.
  const names = [...returns.keys()].sort((a, b) => (a === FACTUAL || (b !== FACTUAL && a < b) ? -1 : 1));
  const lists = names.map((name) =>
    returns
      .get(name)!
      .map((own) => own.return)
      .sort((a, b) => a - b),
  );
  const branches = lists.map((own, at) => ({ name: names[at]!, rollouts: own.length, mean: meanOf(own) }));
  const promise = returns.has(FACTUAL) ? branches[0]!.mean : null;
  if (promise === null || branches.length === 1)
    return { step, promise, effect: null, interval: null, status: "unmeasured", branches };

  const difference = effectOf(lists);
  const effect = Math.abs(difference) <= dustOf(lists.flat()) ? 0 : difference;
  const [low, high] = effectInterval(lists, possible);
  const interval: [number, number] = [Math.min(low, effect), Math.max(high, effect)];
  const status = interval[0] > 0 ? "helped" : interval[1] < 0 ? "hurt" : "unresolved";
  return { step, promise, effect, interval, status, branches };
}

/** What one run's rollouts say of each step that has any, in the order of the steps. */
export function creditOf(rollouts: Rollout[]): StepCredit[] {
  const steps = groupBy(rollouts, ({ step }) => step);
  const possible = spanOf([0, 1, ...rollouts.map((rollout) => rollout.return)]);
  return [...steps].sort(([a], [b]) => a - b).map(([step, own]) => creditOfStep(step, own, possible));
}
