import type { Cluster } from "./ratings";
import { type Coordinates, Tally } from "./tally";
import { sampleVariance } from "../sums";

const RESAMPLES = 1000;
const MAX_BLOCKS = 500;
/** Past this share of resamples without a value, the rest no longer describe a 95% interval. */
const MAX_UNDEFINED = 0.025;

export type Statistic = (tally: Tally) => number | null;

/**
 * One tally a cluster or, where there are very many, a random deal of whole clusters into blocks.
 * Blocks are as independent as clusters, and keep the cost of resampling fixed.
 */
export function tallyBlocks(
  clusters: readonly Cluster[],
  categories: number,
  coordinates: Coordinates,
  random: () => number,
): Tally[] {
  const blocks = Array.from({ length: Math.min(clusters.length, MAX_BLOCKS) }, () => new Tally(categories));
  clusters
    .map((cluster) => ({ cluster, order: random() }))
    .sort((a, b) => a.order - b.order)
    .forEach(({ cluster }, index) => blocks[index % blocks.length]!.addCluster(cluster, coordinates));
  return blocks;
}

/** Each statistic's variance over resamples of two or more blocks; null where it was too often undefined. */
export function bootstrapVariances(
  blocks: readonly Tally[],
  statistics: readonly Statistic[],
  random: () => number,
): Map<Statistic, number | null> {
  const draws = statistics.map((statistic) => ({ statistic, values: [] as number[] }));
  const resample = new Tally(blocks[0]!.categories);
  for (let round = 0; round < RESAMPLES; round++) {
    resample.clear();
    // Drawing one block fewer removes the bootstrap's downward bias in small samples (Rao and Wu, 1988).
    for (let i = 1; i < blocks.length; i++) resample.add(blocks[Math.floor(random() * blocks.length)]!);
    if (resample.n === 0) continue;
    for (const { statistic, values } of draws) {
      const value = statistic(resample);
      if (value !== null) values.push(value);
    }
  }
  return new Map(draws.map(({ statistic, values }) => [statistic, varianceOf(values, RESAMPLES)]));
}

/** The variance of a statistic's resampled values, of which NaN is undefined. Null where too many are. */
export function varianceOf(draws: number[], resamples = draws.length): number | null {
  const values = draws.filter(Number.isFinite);
  return values.length < resamples * (1 - MAX_UNDEFINED) ? null : sampleVariance(values);
}
