import { varianceOf } from "../agreement/bootstrap";
import { ONE_CLUSTER } from "../agreement/clustered";
import { COMPARED, type ComparedName } from "./figures";
import { designOf, measure, undefinedFigure } from "./measure";
import type { GoldRun } from "./prediction";
import type { Comparison, Difference, Predicted } from "./report";
import { drawsOf, STATISTICS } from "./statistics";
import { type Tally, tallyOf } from "./tally";

const TOO_FEW = "Too few goals bear on this figure to give the difference an interval.";
/** Below this a variance is rounding error. */
const NO_VARIANCE = 1e-20;

function differenceOf(name: ComparedName, a: Tally, b: Tally): Difference {
  const [first, second] = [measure(name, a), measure(name, b)];
  if (first.value === null || second.value === null) {
    const { reason } = first.value === null ? first : second;
    return { ...undefinedFigure(reason!), excludesZero: false };
  }
  const value = first.value - second.value;
  const { n, clusters } = first.n <= second.n ? first : second;
  const statistic = STATISTICS[name];
  const subtracted = drawsOf(statistic, b.resamples());
  const variance = varianceOf(
    drawsOf(statistic, a.resamples()).map((draw, round) => draw - subtracted[round]!),
  );
  if (variance === null || first.low === null || second.low === null) {
    const reason = clusters < 2 ? ONE_CLUSTER : TOO_FEW;
    return { value, low: null, high: null, reason, n, clusters, excludesZero: false };
  }

  const design = designOf(name, first.n <= second.n ? a : b);
  const pull = design.critical ** 2;
  // One more item's worth of variance (after Agresti and Min, 2005) keeps a handful of differing items from
  // settling it. With no spread at all, the margin is the share of goals that could differ and not have been seen.
  const margin =
    variance > NO_VARIANCE
      ? Math.sqrt(pull * (variance + 1 / n ** 2))
      : (pull / (design.clusters + pull)) * (1 + Math.abs(value));
  const range = 1 - (statistic.floor ?? 0);
  const [low, high] = [Math.max(-range, value - margin), Math.min(range, value + margin)];
  return { value, low, high, n, clusters, excludesZero: low > 0 || high < 0 };
}

/** Each resample of goals serves both signals, so what they have in common cancels. */
export function compareSignals(runs: readonly GoldRun[], a: Predicted, b: Predicted): Comparison {
  const [first, second] = [tallyOf(runs, a), tallyOf(runs, b)];
  const differences = Object.fromEntries(COMPARED.map((name) => [name, differenceOf(name, first, second)]));
  const steps = { both: 0, onlyA: 0, onlyB: 0, neither: 0 };
  runs.forEach(({ gold }, run) =>
    gold.labels.forEach((truth, step) => {
      if (truth === null) return;
      const bIsRight = b[run]?.labels[step] === truth;
      if (a[run]?.labels[step] === truth) steps[bIsRight ? "both" : "onlyA"]++;
      else steps[bIsRight ? "onlyB" : "neither"]++;
    }),
  );
  return { differences: differences as Comparison["differences"], steps };
}
