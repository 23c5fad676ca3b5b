import { midranks } from "../agreement/coefficients";
import type { Estimate } from "../agreement/estimate";

/** Figures closer than this differ by rounding error. */
export const SAME = 1e-9;
const RESAMPLES = 1000;
/** With fewer, even the lowest and the highest goal miss the true median more than 5% of the time. */
export const FEWEST_GOALS = 6;
export const ONE_MEDIAN =
  "Resampling the goals gives this same median, so there is no spread to build an interval from.";

/** Average ranks, centred and scaled so that the dot product of two lists is their Spearman correlation. Null if constant. */
export function unitRanks(values: readonly number[]): number[] | null {
  const counts = new Map<number, number>();
  for (const value of values.toSorted((a, b) => a - b)) counts.set(value, (counts.get(value) ?? 0) + 1);
  if (counts.size < 2) return null;
  const ranks = midranks([...counts.values()]);
  const rankOf = new Map([...counts.keys()].map((value, at) => [value, ranks[at]! - values.length / 2]));
  const centred = values.map((value) => rankOf.get(value)!);
  const length = Math.sqrt(dot(centred, centred));
  return centred.map((rank) => rank / length);
}

export function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!;
  return sum;
}

export function shuffle(values: number[], random: () => number): number[] {
  for (let at = values.length - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1));
    const value = values[at]!;
    values[at] = values[other]!;
    values[other] = value;
  }
  return values;
}

/** Rounded, so that equal medians compare as equal and a perfect one is 1. */
export function median(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
  return Number(middle.toFixed(12)) || 0;
}

/** The range of the middle 95%. */
export function middleRange(values: readonly number[]): { low: number; high: number } {
  const sorted = Float64Array.from(values).sort();
  const tail = Math.floor(sorted.length * 0.025);
  return { low: sorted[tail]!, high: sorted.at(-1 - tail)! };
}

/** The median of all the goals' values, with a 95% interval from resamples of whole goals. */
export async function medianByGoal(
  goals: readonly number[][],
  random: () => number,
  pace: (work: number) => Promise<void> | void,
): Promise<Estimate> {
  const value = median(goals.flat());
  const without = (reason: string): Estimate => ({ value, low: null, high: null, reason });
  if (goals.length < FEWEST_GOALS) return without(`An interval for a median needs ${FEWEST_GOALS} goals.`);
  const medians: number[] = [];
  for (let round = 0; round < RESAMPLES; round++) {
    const drawn: number[] = [];
    // One goal fewer, as in every bootstrap here (Rao and Wu, 1988).
    for (let i = 1; i < goals.length; i++) drawn.push(...goals[Math.floor(random() * goals.length)]!);
    medians.push(median(drawn));
    await pace(drawn.length);
  }
  const range = middleRange(medians);
  return range.high > range.low ? { value, ...range } : without(ONE_MEDIAN);
}

/** Adjusted p-values, in the order given. */
export function benjaminiHochberg(ps: readonly number[]): number[] {
  const sorted = ps.toSorted((a, b) => a - b);
  const scaled = sorted.map((p, at) => (p * ps.length) / (at + 1));
  return ps.map((p) => Math.min(1, ...scaled.slice(sorted.indexOf(p))));
}
