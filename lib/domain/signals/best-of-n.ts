import { ClusterSums } from "../agreement/clustered";
import type { Figure } from "../agreement/estimate";
import type { PickRule } from "./figures";
import { givenBy, NOT_CHANCES } from "./gives";
import { groupRuns } from "./group-runs";
import { undefinedFigure } from "./measure";
import type { GoldRun } from "./prediction";
import type { BestOfN, Predicted } from "./report";
import { meanOf, sumOf } from "../sums";

const RUN_SCORE: Record<PickRule, (scores: number[]) => number> = {
  minimum: (scores) => scores.reduce((least, score) => Math.min(least, score)),
  mean: meanOf,
  // As a logarithm, since a long run's product would round to 0.
  product: (scores) => sumOf(scores, Math.log),
  last: (scores) => scores.at(-1)!,
};

/** Sums of the same scores in another order differ by rounding, and are still a tie. */
const ties = (score: number, best: number): boolean =>
  score === best || best - score <= Math.abs(best) * 1e-12;

/** How often the run that a signal ranks first among its goal's runs is a success in gold. */
export function bestOfN(runs: readonly GoldRun[], predicted: Predicted): BestOfN {
  const gives = givenBy(predicted);
  const goals = groupRuns(runs, "goal")
    .map((members) => members.filter((run) => runs[run]!.gold.outcome !== null))
    .filter((members) => members.length > 1);
  const scores = runs.map((_, run) => {
    const said = predicted[run];
    const given = (gives.scores ? said?.scores : said?.labels)?.filter((each) => each !== null) ?? [];
    return gives.scores ? given : given.map((label) => (label + 1) / 2);
  });
  const succeeded = (run: number): boolean => runs[run]!.gold.outcome === 1;

  /** Where several runs are picked, one of them is taken at random. */
  function successOf(pick: (members: number[]) => number[]): Figure {
    const sums = new ClusterSums();
    goals.forEach((members, goal) => {
      const chosen = pick(members);
      const picked = chosen.length > 0 ? chosen : members;
      sums.add(goal, picked.filter(succeeded).length / picked.length, 1);
    });
    return sums.share("No goal has two runs with a gold outcome.");
  }

  function by(rule: PickRule): Figure {
    if (!gives.scores && !gives.labels)
      return undefinedFigure("The signal gives no scores and no step labels.");
    if (rule === "product" && !gives.chances) return undefinedFigure(NOT_CHANCES);
    return successOf((members) => {
      const scored = members.filter((run) => scores[run]!.length > 0);
      const values = scored.map((run) => RUN_SCORE[rule](scores[run]!));
      const best = values.reduce((most, value) => Math.max(most, value), -Infinity);
      return scored.filter((_, index) => ties(values[index]!, best));
    });
  }

  return {
    goals: goals.length,
    runs: sumOf(goals, (members) => members.length),
    from: gives.scores ? "scores" : "labels",
    minimum: by("minimum"),
    mean: by("mean"),
    product: by("product"),
    last: by("last"),
    random: successOf((members) => members),
    perfect: successOf((members) => members.filter(succeeded)),
  };
}
