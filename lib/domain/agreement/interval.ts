import { sumOf } from "../sums";
import type { Cluster } from "./ratings";
import { studentT95 } from "./student-t";
import { type Interval, wilsonInterval } from "./wilson";

/** Below this a variance is rounding error. */
const NO_VARIANCE = 1e-20;

/** How much evidence the clusters hold. */
export interface Design {
  /** Kish's effective number of clusters: a few large ones count for less than as many equal ones. */
  clusters: number;
  /** From 0 to 1: how far the resamples can be trusted to show how disagreements bunch. */
  trust: number;
  critical: number;
}

export function describeDesign(clusters: readonly Cluster[], blocks: number): Design {
  const n = sumOf(clusters, (cluster) => cluster.n);
  const effective = n ** 2 / sumOf(clusters, (cluster) => cluster.n ** 2);
  const disagreeing = clusters.filter((cluster) => cluster.disagrees).length;
  return {
    clusters: effective,
    trust: disagreeing / (disagreeing + 1),
    critical: studentT95(Math.min(effective, blocks) - 1),
  };
}

/**
 * A Wilson interval on the number of independent items that would be as precise (after Korn and
 * Graubard, 1998). Bootstrap percentiles are too narrow for a few dozen goals, as disagreements come
 * in bursts that a small sample tends to miss. So the fewer goals show any, the nearer that number
 * moves to the worst case, in which each goal counts as one item.
 */
function scoreInterval(share: number, measuredSize: number, { clusters, trust, critical }: Design): Interval {
  const size = measuredSize ** trust * Math.min(clusters, measuredSize) ** (1 - trust);
  return wilsonInterval(share * size, size, critical)!;
}

/** Always an interval: where the resamples do not vary, as when all agree, each goal counts as one item. */
export function percentInterval(
  value: number,
  variance: number | null,
  pairs: number,
  design: Design,
): Interval {
  const varies = variance !== null && variance > NO_VARIANCE;
  const size = varies ? Math.min(pairs, (value * (1 - value)) / variance) : design.clusters;
  return scoreInterval(value, size, design);
}

/** For a coefficient that runs from -1 to 1. Null where the resamples say nothing of its spread. */
export function coefficientInterval(value: number, variance: number, design: Design): Interval | null {
  if (variance <= NO_VARIANCE || Math.abs(value) >= 1) return null;
  const { low, high } = scoreInterval((value + 1) / 2, (1 - value ** 2) / variance, design);
  return { low: 2 * low - 1, high: 2 * high - 1 };
}
