import { clusteredShare } from "../agreement/clustered";
import type { Figure } from "../agreement/estimate";
import { studentT95 } from "../agreement/student-t";
import { wilsonInterval } from "../agreement/wilson";
import type { Count } from "./rates";
import { sumOf } from "../sums";

export interface PpiRun {
  goal: string;
  /** How many things the rate could count in it: 1, or its steps. */
  size: number;
  predicted: Count;
  /** Only in the random sample. */
  gold?: Count;
}

export interface Powered {
  goldOnly: Figure;
  powered: Figure;
  /** The signal's own figure over the runs that it answered, uncorrected. */
  signalOnly: Figure;
  /** λ: 0 where the signal was no help, and 1 where it is followed in full. */
  weight: number;
  /** The share of the gold-only interval's width that is saved. */
  narrower: number | null;
}

/** With fewer, the weight would be fitted to noise. */
const FEWEST_SAMPLED_GOALS = 10;
/** A small sample can miss all of a good signal's mistakes, so this many goals' worth are assumed. */
const UNSEEN_MISTAKES = 1;

/**
 * PPI++ (Angelopoulos, Duchi and Zrnic, 2023) for a ratio, with goals as the independent units: the sample's rate,
 * plus λ times how much higher the signal puts the other runs than the sample.
 */
function correct(runs: PpiRun[], goldOnly: Figure, usual: number): { figure: Figure; weight: number } {
  // What the signal left unanswered counts as its usual answer: a constant, on both sides alike.
  const lean = ({ predicted }: PpiRun): number => predicted.total - usual * predicted.n;
  const sideOf = (side: PpiRun[]): { size: number; mean: number } => {
    const size = sumOf(side, (run) => run.size);
    return { size, mean: sumOf(side, lean) / size };
  };
  const sample = sideOf(runs.filter(({ gold }) => gold));
  const rest = sideOf(runs.filter(({ gold }) => !gold));
  const rate = goldOnly.value!;

  // Each goal's part in the error of the sample's rate, and in that of the signal's gap. It may have runs on both sides.
  const byGoal = new Map<string, { rate: number; gap: number; share: number }>();
  for (const run of runs) {
    const part = byGoal.get(run.goal) ?? { rate: 0, gap: 0, share: 0 };
    byGoal.set(run.goal, part);
    const { gold } = run;
    const side = gold ? sample : rest;
    if (side.size > 0) part.gap += ((gold ? -1 : 1) * (lean(run) - side.mean * run.size)) / side.size;
    if (!gold) continue;
    part.rate += (gold.total - rate * gold.n) / goldOnly.n;
    part.share += gold.n / goldOnly.n;
  }
  const parts = [...byGoal.values()];
  const goals = 1 / sumOf(parts, ({ share }) => share ** 2);
  const unseen = UNSEEN_MISTAKES / (goals * goldOnly.n);
  const best = -sumOf(parts, (part) => part.rate * part.gap) / (sumOf(parts, ({ gap }) => gap ** 2) + unseen);
  const weight = Math.min(best, 1);
  if (rest.size === 0 || !(weight > 1e-9)) return { figure: goldOnly, weight: 0 };

  const { clusters } = goldOnly;
  const spread = sumOf(parts, (part) => (part.rate + weight * part.gap) ** 2);
  const variance = (spread * clusters) / (clusters - 2) + weight ** 2 * unseen;
  const value = Math.min(Math.max(rate + weight * (rest.mean - sample.mean), 0), 1);
  // Wilson's interval on the number of items that would be as precise, which keeps a width at 0 and 1.
  const size = Math.max((rate * (1 - rate)) / variance, 1);
  const interval = wilsonInterval(value * size, size, studentT95(goals - 2))!;
  return {
    figure: { value, ...interval, n: sumOf(runs, (run) => run.size), clusters: parts.length },
    weight,
  };
}

/** A rate from a random sample with gold, sharpened by a signal's predictions for all the runs. */
export function predictionPowered(runs: PpiRun[], noGold?: string, noPrediction?: string): Powered {
  const goldOnly = clusteredShare(
    runs.flatMap(({ goal, gold }) => (gold ? { cluster: goal, ...gold } : [])),
    noGold,
  );
  const signalOnly = clusteredShare(
    runs.map(({ goal, predicted }) => ({ cluster: goal, ...predicted })),
    noPrediction,
  );
  const alone = { goldOnly, signalOnly };
  if (goldOnly.value === null) return unpowered(alone, goldOnly.reason);
  if (signalOnly.value === null) return unpowered(alone, signalOnly.reason);
  if (goldOnly.clusters < FEWEST_SAMPLED_GOALS)
    return unpowered(alone, `It needs random gold on ${FEWEST_SAMPLED_GOALS} goals.`);

  const { figure, weight } = correct(runs, goldOnly, signalOnly.value);
  const width = ({ low, high }: Figure): number => high! - low!;
  return { ...alone, powered: figure, weight, narrower: 1 - width(figure) / width(goldOnly) };
}

export const unpowered = (alone: Pick<Powered, "goldOnly" | "signalOnly">, reason?: string): Powered => ({
  ...alone,
  powered: { value: null, low: null, high: null, reason, n: 0, clusters: 0 },
  weight: 0,
  narrower: null,
});
