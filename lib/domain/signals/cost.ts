import { meanOf, sumOf } from "../sums";
import { compareSignals } from "./compare";
import type { Answers, GoldRun } from "./prediction";
import type { Cost, MeanCost, Predicted, ProbeGain } from "./report";

/** A judgment that got no reply at all says nothing of what one costs. */
const costOf = (answers?: Answers): Cost | undefined => (answers?.cost?.tokens ? answers.cost : undefined);

/** A run whose cost is unknown is left out, and never counted as free. Undefined where all are. */
export function meanCost(predicted: Predicted): MeanCost | undefined {
  const costs = predicted.flatMap((answers) => costOf(answers) ?? []);
  if (costs.length === 0) return undefined;
  const mean = (key: "tokens" | "probes"): number => sumOf(costs, (cost) => cost[key]) / costs.length;
  return {
    runs: costs.length,
    tokens: mean("tokens"),
    probes: mean("probes"),
    probeBudget: costs[0]!.probeBudget,
    estimated: costs.some(({ estimated }) => estimated),
  };
}

/** Only on the runs that both judged, or a version that was stopped early would pass for a worse one. */
export function probeGain(runs: readonly GoldRun[], probing: Predicted, plain: Predicted): ProbeGain {
  const shared = <Item>(list: readonly Item[]): Item[] => list.filter((_, run) => probing[run] && plain[run]);
  const [a, b] = [shared(probing), shared(plain)];
  const { outcomeAccuracy, stepAccuracy } = compareSignals(shared(runs), a, b).differences;
  const extra = a.flatMap((answers, run) => {
    const [mine, theirs] = [costOf(answers), costOf(b[run])];
    return mine && theirs ? mine.tokens - theirs.tokens : [];
  });
  const extraTokens = extra.length > 0 ? meanOf(extra) : null;
  return { runs: a.length, outcomeAccuracy, stepAccuracy, extraTokens };
}
