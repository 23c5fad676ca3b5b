import { calibrationBins } from "./calibration";
import { cellAt } from "./counts";
import { type FigureName, FIGURES, LABELS } from "./figures";
import { givenBy } from "./gives";
import { groupRuns } from "./group-runs";
import { measure } from "./measure";
import type { Answers, GoldRun } from "./prediction";
import type { Counted, PolicyScore, Predicted, Scorecard } from "./report";
import { tallyOf } from "./tally";

export function scoreSignal(runs: readonly GoldRun[], predicted: Predicted): Scorecard {
  const tally = tallyOf(runs, predicted);
  const figures = Object.fromEntries(FIGURES.map((name) => [name, measure(name, tally)])) as Record<
    FigureName,
    Counted
  >;
  const { value, reason } = figures.brier;
  return {
    runs: runs.length,
    missingRuns: runs.filter((_, run) => !predicted[run]).length,
    failedRuns: runs.filter((_, run) => predicted[run]?.failed).length,
    ...figures,
    confusion: LABELS.map((gold) => [...LABELS, null].map((said) => tally.total[cellAt(gold, said)]!)),
    calibration: value === null ? { bins: [], reason } : { bins: calibrationBins(runs, predicted) },
  };
}

/** What a signal that calls every step +1 and every run a success says. */
export const alwaysPlusOne = (runs: readonly GoldRun[]): Answers[] =>
  runs.map(({ gold }) => ({
    labels: gold.labels.map(() => 1),
    outcome: 1,
    mistakeStep: null,
    mistakeAgent: null,
  }));

export const baselineOf = (runs: readonly GoldRun[]): Scorecard => scoreSignal(runs, alwaysPlusOne(runs));

/** The policy with the most runs comes first. */
export function byPolicy(runs: readonly GoldRun[], predicted: Predicted): PolicyScore[] {
  const gives = givenBy(predicted);
  return groupRuns(runs, "policy")
    .sort((a, b) => b.length - a.length)
    .map((members) => {
      const own = members.map((run) => runs[run]!);
      const tally = tallyOf(
        own,
        members.map((run) => predicted[run]),
        gives,
      );
      return {
        policy: own[0]!.policy,
        runs: own.length,
        stepAccuracy: measure("stepAccuracy", tally),
        firstErrorAccuracy: measure("firstErrorAccuracy", tally),
        outcomeAccuracy: measure("outcomeAccuracy", tally),
        auroc: measure("auroc", tally),
      };
    });
}
