import { varianceOf } from "../agreement/bootstrap";
import type { ClusterSums } from "../agreement/clustered";
import type { Figure } from "../agreement/estimate";
import { type Design, percentInterval } from "../agreement/interval";
import type { FigureName } from "./figures";
import type { Counted } from "./report";
import { drawsOf, LACKS, STATISTICS } from "./statistics";
import { type Tally } from "./tally";

export const ONE_GOAL_OF_A_KIND = "An interval needs at least two goals on each side.";

export const undefinedFigure = (reason: string): Figure => ({
  value: null,
  low: null,
  high: null,
  reason,
  n: 0,
  clusters: 0,
});

export function countedShare(sums: ClusterSums, noneBecause?: string): Counted {
  const figure = sums.share(noneBecause);
  return figure.value === null ? figure : { ...figure, count: Math.round(figure.value * figure.n) };
}

function partsOf(name: FigureName, { shares }: Tally): ClusterSums[] {
  const { over, parts = [over] } = STATISTICS[name];
  return parts.map((at) => shares.get(at)!);
}

export const designOf = (name: FigureName, tally: Tally): Design =>
  partsOf(name, tally)
    .map(({ design }) => design)
    .reduce((least, each) => (each.clusters < least.clusters ? each : least));

export function measure(name: FigureName, tally: Tally): Counted {
  const statistic = STATISTICS[name];
  const { needs, over, none, floor = 0 } = statistic;
  const lacking = needs.find((need) => !tally.gives[need]);
  if (lacking) return undefinedFigure(LACKS[lacking]);

  const sums = tally.shares.get(over)!;
  if (name === "brier") {
    const mean = sums.mean({ positive: true, within: [0, 1] });
    return mean.low === null ? sums.share(none) : mean;
  }
  if (!statistic.value) return countedShare(sums, none);

  const value = statistic.value(tally.total);
  if (Number.isNaN(value)) return undefinedFigure(none);
  const { n, clusters, reason } = sums.share();
  if (statistic.exact?.(tally.total)) return { value, low: value, high: value, n, clusters };
  if (partsOf(name, tally).some((part) => part.share().clusters < 2))
    return { value, low: null, high: null, reason: reason ?? ONE_GOAL_OF_A_KIND, n, clusters };

  // The interval is a share's, on the figure's own range, so it keeps its width at either end.
  const range = 1 - floor;
  const variance = value > floor && value < 1 ? varianceOf(drawsOf(statistic, tally.resamples())) : null;
  const { low, high } = percentInterval(
    (value - floor) / range,
    variance && variance / range ** 2,
    Infinity,
    designOf(name, tally),
  );
  return { value, low: floor + low * range, high: floor + high * range, n, clusters };
}
