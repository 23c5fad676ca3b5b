import { type ClusterRow, clusteredShare } from "../agreement/clustered";
import { seededRandom } from "../random";
import { groupRuns } from "../signals/group-runs";
import { undefinedFigure } from "../signals/measure";
import { sum, sumOf } from "../sums";
import type { Audit } from "./audit-schema";
import {
  benjaminiHochberg,
  dot,
  median,
  medianByGoal,
  middleRange,
  SAME,
  shuffle,
  unitRanks,
} from "./audit-statistics";
import { FEWEST_STEPS, type LeftOut } from "./audit-terms";
import { verdictOf } from "./audit-verdict";
import type { StepCredit } from "./terms";

export interface ForkedRun {
  /** Runs of one goal are not independent, so intervals resample goals. */
  goal: string;
  credit: Pick<StepCredit, "step" | "effect" | "status">[];
}

export interface Audited {
  from: "scores" | "labels";
  /** For each run, in the same order: a value for each step, higher for better. */
  values: (readonly (number | null)[] | undefined)[];
}

interface Ranked {
  goal: string;
  values: number[];
  effects: number[];
  resolved: boolean;
}

type Pace = (work: number) => Promise<void> | void;

const SEED = 1;
const SHUFFLES = 1000;
/** So that one real signal among many can still reach the level once its p is adjusted. */
const SHUFFLES_A_ROW = 50;
/** Steps shuffled between pauses: a few milliseconds. */
const SLICE = 100_000;

export const isResolved = ({ status }: Pick<StepCredit, "status">): boolean =>
  status === "helped" || status === "hurt";

function rank({ goal, credit }: ForkedRun, given: Audited["values"][number]): Ranked | LeftOut {
  const measured = credit.filter(({ effect }) => effect !== null);
  if (measured.length < FEWEST_STEPS) return "fewMeasured";
  const steps = measured.filter(({ step }) => typeof given?.[step] === "number");
  if (steps.length < FEWEST_STEPS) return "noValues";
  // An effect is a difference of means, so equal ones can differ in their last digits.
  const effects = unitRanks(steps.map(({ effect }) => Math.round(effect! / SAME)));
  if (!effects) return "sameEffect";
  const values = unitRanks(steps.map(({ step }) => given![step]!));
  return values ? { goal, values, effects, resolved: steps.some(isResolved) } : "sameValue";
}

async function correlate(
  runs: Ranked[],
  shuffles: number,
  pace: Pace,
): Promise<Pick<Audit, "correlation" | "shuffled" | "p">> {
  if (runs.length === 0)
    return { correlation: undefinedFigure("Every forked run is left out."), shuffled: null, p: null };
  const random = seededRandom(SEED);
  const found = runs.map(({ values, effects }) => dot(values, effects));
  const goals = groupRuns(runs, "goal").map((own) => own.map((at) => found[at]!));
  const estimate = await medianByGoal(goals, random, pace);

  const [steps, foundTotal] = [sumOf(runs, ({ values }) => values.length), sum(found)];
  const medians: number[] = [];
  let [atLeast, atMost] = [1, 1];
  for (let round = 0; round < shuffles; round++) {
    const dealt = runs.map(({ values, effects }) => dot(shuffle(values, random), effects));
    medians.push(median(dealt));
    // A median of short runs takes so few values that shuffles often equal it. Then the mean decides.
    const gap = medians[round]! - estimate.value!;
    const lead = Math.abs(gap) > SAME ? gap : sum(dealt) - foundTotal;
    if (lead >= -SAME) atLeast++;
    if (lead <= SAME) atMost++;
    await pace(steps);
  }
  return {
    correlation: { ...estimate, n: runs.length, clusters: goals.length },
    shuffled: { median: median(medians), ...middleRange(medians), shuffles },
    p: Math.min(1, (2 * Math.min(atLeast, atMost)) / (shuffles + 1)),
  };
}

function agreeInSign(runs: readonly ForkedRun[], { from, values }: Audited): Audit["sign"] {
  // As on the leaderboard, scores from 0 to 1 are chances.
  const chances = values.every(
    (run) => run?.every((value) => value === null || (value >= 0 && value <= 1)) ?? true,
  );
  const pivot = from === "scores" && chances ? 0.5 : 0;
  const rows: ClusterRow[] = [];
  let [neutral, missing, positive, helped] = [0, 0, 0, 0];
  for (const [at, { goal, credit }] of runs.entries())
    for (const { step, status } of credit.filter(isResolved)) {
      const value = values[at]?.[step] ?? null;
      if (value === null) missing++;
      else if (value === pivot) neutral++;
      else {
        if (value > pivot) positive++;
        if (status === "helped") helped++;
        rows.push({ cluster: goal, total: Number(value > pivot === (status === "helped")), n: 1 });
      }
    }
  const n = rows.length;
  return {
    agreement: clusteredShare(rows, "No step has both a resolved effect and a value with a sign."),
    chance: n > 0 ? (positive * helped + (n - positive) * (n - helped)) / n ** 2 : null,
    alwaysGood: n > 0 ? helped / n : null,
    pivot,
    neutral,
    missing,
  };
}

/** How well each signal's values follow the measured effects. Seeded. `pause` is awaited every few milliseconds. */
export async function auditCredit(
  runs: readonly ForkedRun[],
  signals: readonly Audited[],
  pause?: () => Promise<void>,
): Promise<Audit[]> {
  let done = 0;
  const pace: Pace = (work) => {
    if ((done += work) < SLICE) return;
    done = 0;
    return pause?.();
  };
  const shuffles = Math.max(SHUFFLES, SHUFFLES_A_ROW * signals.length);
  const rows = [];
  for (const signal of signals) {
    const leftOut = { fewMeasured: 0, noValues: 0, sameEffect: 0, sameValue: 0 };
    const ranked: Ranked[] = [];
    for (const [at, run] of runs.entries()) {
      const each = rank(run, signal.values[at]);
      if (typeof each === "string") leftOut[each]++;
      else ranked.push(each);
      await pace(run.credit.length * 10);
    }
    const figures = {
      ...(await correlate(ranked, shuffles, pace)),
      leftOut,
      sign: agreeInSign(runs, signal),
    };
    rows.push({ figures, resolvedRuns: ranked.filter(({ resolved }) => resolved).length });
  }
  const adjusted = benjaminiHochberg(rows.flatMap(({ figures }) => figures.p ?? []));
  return rows.map(({ figures, resolvedRuns }) => {
    const judged = { ...figures, adjustedP: figures.p === null ? null : adjusted.shift()! };
    return { ...judged, ...verdictOf(judged, resolvedRuns) };
  });
}
