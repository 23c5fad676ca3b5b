import { clusteredMean, clusteredShare, NO_SPREAD, sumsOf } from "../agreement/clustered";
import type { Figure } from "../agreement/estimate";
import { AT, countAnswers, COUNTS_LENGTH } from "./counts";
import { givenBy } from "./gives";
import { ONE_GOAL_OF_A_KIND, undefinedFigure } from "./measure";
import type { Answers, GoldRun } from "./prediction";
import type { Contrast, SamplesReport } from "./samples-report";
import { readingOf } from "./samples-words";
import { LACKS } from "./statistics";
import { meanOf, sampleVariance, sum } from "../sums";

/** A gold run with every judgment that a signal drew for it: one group, to a trainer. */
export interface SampledRun extends Pick<GoldRun, "goal" | "gold"> {
  samples: Answers[];
}

export const outcomeReward = (gold: Answers, sample: Answers): number =>
  Number(!sample.failed && sample.outcome !== null && sample.outcome === gold.outcome);

/** The deviation divides by n - 1, as verl's does. */
export function advantages(rewards: readonly number[]): number[] {
  if (rewards.every((reward) => reward === rewards[0])) return rewards.map(() => 0);
  const mean = meanOf(rewards);
  const deviation = Math.sqrt(sampleVariance(rewards));
  return rewards.map((reward) => (reward - mean) / deviation);
}

export function whyNoGroup({ gold, samples }: SampledRun): keyof SamplesReport["leftOut"] | undefined {
  if (!gold.outcome) return "noOutcome";
  return samples.length < 2 ? "oneSample" : undefined;
}

interface Side {
  total: number;
  n: number;
}

interface Sides {
  goal: string;
  right: Side;
  wrong: Side;
}

const counts = new Float64Array(COUNTS_LENGTH);

/** The share at this place of the scorecard's counts, for a run's samples with each reward. */
function sidesOf({ goal, gold, samples }: SampledRun, at: number): Sides {
  const side = (reward: number): Side => {
    counts.fill(0);
    for (const sample of samples)
      if (outcomeReward(gold, sample) === reward) countAnswers(counts, gold, sample);
    return { total: counts[at]!, n: counts[at + 1]! };
  };
  return { goal, right: side(1), wrong: side(0) };
}

/** Both sides draw on the same goals, so each goal's pull on the one is set against its pull on the other. */
function pooledDifference(runs: Sides[], right: Figure, wrong: Figure): Figure {
  const pulls = new Map<string, number>();
  const figure = { value: null, low: null, high: null, n: right.n + wrong.n };
  const pull = ({ total, n }: Side, whole: Figure): number =>
    ((total - whole.value! * n) / whole.n) * Math.sqrt(whole.clusters / (whole.clusters - 1));
  for (const run of runs)
    pulls.set(run.goal, (pulls.get(run.goal) ?? 0) + pull(run.right, right) - pull(run.wrong, wrong));
  const clusters = pulls.size;

  if (right.value === null || wrong.value === null)
    return { ...figure, clusters, reason: (right.value === null ? right : wrong).reason };
  const value = right.value - wrong.value;
  if (Math.min(right.clusters, wrong.clusters) < 2)
    return { ...figure, value, clusters, reason: ONE_GOAL_OF_A_KIND };
  const error = Math.sqrt(sum([...pulls.values()].map((each) => each ** 2)));
  if (error < 1e-9) return { ...figure, value, clusters, reason: NO_SPREAD };

  // The side with fewer goals sets the degrees of freedom.
  const critical = (side: "right" | "wrong"): number =>
    sumsOf(runs.map((run) => ({ cluster: run.goal, ...run[side] }))).design.critical;
  const margin = error * Math.max(critical("right"), critical("wrong"));
  return { ...figure, value, clusters, low: Math.max(-1, value - margin), high: Math.min(1, value + margin) };
}

/** Each run with samples on both sides counts once, so how hard a run is cancels out. */
function withinRun(runs: Sides[], noneBecause: string): Figure {
  const rows = runs
    .filter(({ right, wrong }) => right.n > 0 && wrong.n > 0)
    .map(({ goal, right, wrong }) => ({
      cluster: goal,
      total: right.total / right.n - wrong.total / wrong.n,
      n: 1,
    }));
  return clusteredMean(rows, { noneBecause, within: [-1, 1] });
}

function contrast(runs: SampledRun[], answered: SampledRun[], at: number, lacking?: string): Contrast {
  if (lacking) {
    const none = undefinedFigure(lacking);
    return { right: none, wrong: none, pooled: none, withinRun: none, withinRunAnswered: none };
  }
  const marked = runs.map((run) => sidesOf(run, at)).filter(({ right, wrong }) => right.n + wrong.n > 0);
  const because = (reason: string): string =>
    marked.length > 0 ? reason : "No run with several samples has a clear outcome and step labels in gold.";
  const [right, wrong] = (["right", "wrong"] as const).map((side) =>
    clusteredShare(
      marked.map((run) => ({ cluster: run.goal, ...run[side] })),
      because(`No sample got the outcome ${side}.`),
    ),
  ) as [Figure, Figure];
  return {
    right,
    wrong,
    pooled: pooledDifference(marked, right, wrong),
    withinRun: withinRun(marked, because("No run has both a right and a wrong outcome among its samples.")),
    withinRunAnswered: withinRun(
      answered.map((run) => sidesOf(run, at)),
      because("No run has both a right and a wrong outcome among the samples that did not fail."),
    ),
  };
}

export function reportOnSamples(given: readonly SampledRun[]): SamplesReport {
  const leftOut = { noOutcome: 0, oneSample: 0 };
  const runs = given.filter((run) => {
    const why = whyNoGroup(run);
    if (why) leftOut[why]++;
    return !why;
  });
  const answered = runs.map((run) => ({ ...run, samples: run.samples.filter(({ failed }) => !failed) }));
  const rewards = runs.map(({ goal, gold, samples }) => ({
    cluster: goal,
    total: sum(samples.map((sample) => outcomeReward(gold, sample))),
    n: samples.length,
  }));
  const none = "No run with a clear outcome in gold has several samples.";
  const samples = sum(rewards.map(({ n }) => n));
  const answers = answered.flatMap((run) => run.samples);
  const gives = givenBy(answers);
  const need = (["outcome", "labels"] as const).find((each) => answers.length > 0 && !gives[each]);
  const lacking = need && LACKS[need];
  const stepAccuracy = contrast(runs, answered, AT.steps, lacking);
  return {
    runs: runs.length,
    samples,
    failed: samples - answers.length,
    allRight: rewards.filter(({ total, n }) => total === n).length,
    allWrong: rewards.filter(({ total }) => total === 0).length,
    leftOut,
    reward: need === "outcome" ? undefinedFigure(LACKS.outcome) : clusteredShare(rewards, none),
    noSpread: clusteredShare(
      rewards.map(({ cluster, total, n }) => ({ cluster, total: Number(total === 0 || total === n), n: 1 })),
      none,
    ),
    stepAccuracy,
    firstErrorAccuracy: contrast(runs, answered, AT.firstError, lacking),
    reading: readingOf(stepAccuracy),
  };
}
