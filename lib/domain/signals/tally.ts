import { ClusterSums } from "../agreement/clustered";
import { seededRandom } from "../random";
import { AT, countAnswers, type Counts, COUNTS_LENGTH, eachScore, scoreCounter } from "./counts";
import { type Gives, givenBy } from "./gives";
import { groupRuns } from "./group-runs";
import type { GoldRun } from "./prediction";
import type { Predicted } from "./report";

/** Goals past this many are dealt at random into blocks, which keeps the cost of resampling fixed. */
const MAX_BLOCKS = 300;
const RESAMPLES = 500;

/** One signal's counts over the gold runs. */
export interface Tally {
  gives: Gives;
  total: Counts;
  /** By the share's place in the counts. */
  shares: Map<number, ClusterSums>;
  /** The counts of each bootstrap resample. Tallies of the same runs draw the same goals, so they can be paired. */
  resamples(): Counts[];
}

/** In one buffer, since allocating each by itself costs more than filling it. */
function emptyCounts(howMany: number): Counts[] {
  const buffer = new Float64Array(howMany * COUNTS_LENGTH);
  return Array.from({ length: howMany }, (_, at) =>
    buffer.subarray(at * COUNTS_LENGTH, (at + 1) * COUNTS_LENGTH),
  );
}

function addTo(sum: Counts, counts: Counts): void {
  for (let at = 0; at < counts.length; at++) sum[at]! += counts[at]!;
}

export function tallyOf(runs: readonly GoldRun[], predicted: Predicted, gives = givenBy(predicted)): Tally {
  const goals = groupRuns(runs, "goal");
  const shares = Object.values(AT).map((at) => ({ at, sums: new ClusterSums() }));
  const blocks = emptyCounts(Math.min(goals.length, MAX_BLOCKS));
  const counts = new Float64Array(COUNTS_LENGTH);
  const countScore = scoreCounter(runs, predicted, counts);
  const random = seededRandom(1);
  goals.forEach((members, goal) => {
    counts.fill(0);
    for (const run of members) {
      countAnswers(counts, runs[run]!.gold, predicted[run]);
      eachScore(runs[run]!.gold, predicted[run], countScore);
    }
    for (const { at, sums } of shares) if (counts[at + 1]! > 0) sums.add(goal, counts[at]!, counts[at + 1]!);
    addTo(blocks[goal] ?? blocks[Math.floor(random() * MAX_BLOCKS)]!, counts);
  });
  const total = new Float64Array(COUNTS_LENGTH);
  for (const block of blocks) addTo(total, block);
  let drawn: Counts[] | undefined;
  return {
    gives,
    total,
    shares: new Map(shares.map(({ at, sums }) => [at, sums])),
    resamples: () => (drawn ??= resample(blocks)),
  };
}

function resample(blocks: Counts[]): Counts[] {
  const random = seededRandom(2);
  return emptyCounts(RESAMPLES).map((sum) => {
    // Drawing one block fewer removes the bootstrap's downward bias in small samples (Rao and Wu, 1988).
    for (let drawn = 1; drawn < blocks.length; drawn++)
      addTo(sum, blocks[Math.floor(random() * blocks.length)]!);
    return sum;
  });
}
