import { ClusterSums } from "../agreement/clustered";
import { sumOf } from "../sums";
import { LABELS } from "./figures";
import { givenBy } from "./gives";
import { groupRuns } from "./group-runs";
import { countedShare, undefinedFigure } from "./measure";
import type { GoldRun, Label } from "./prediction";
import type { Predicted, SharedErrors, SharedKind } from "./report";

/** One step's label from each signal. */
type Said = readonly (Label | null)[];

export const IS_SHARED: Record<SharedKind, (truth: Label, said: Said) => boolean> = {
  all: (truth, said) => !said.includes(truth),
  most: (truth, said) => 2 * sumOf(said, (label) => Number(label !== truth)) > said.length,
  sameLabel: (truth, said) => said.every((label) => label !== null && label !== truth && label === said[0]),
};

export const withLabels = (signals: readonly Predicted[]): Predicted[] =>
  signals.filter((signal) => givenBy(signal).labels);

export const saidAt = (signals: readonly Predicted[], run: number, step: number): Said =>
  signals.map((signal) => signal[run]?.labels[step] ?? null);

/** The chance that more than half of independent events happen. */
function chanceOfMost(chances: number[]): number {
  let byCount = [1];
  for (const chance of chances)
    byCount = [...byCount, 0].map((held, count) => held * (1 - chance) + (byCount[count - 1] ?? 0) * chance);
  return byCount.reduce((sum, held, count) => (2 * count > chances.length ? sum + held : sum), 0);
}

const product = (values: number[]): number => values.reduce((all, value) => all * value, 1);

/** For steps of one gold label, from each signal's rate of saying -1, 0 and +1 on them. */
const BY_CHANCE: Record<SharedKind, (truth: Label, rates: number[][]) => number> = {
  all: (truth, rates) => product(rates.map((rate) => 1 - rate[truth + 1]!)),
  most: (truth, rates) => chanceOfMost(rates.map((rate) => 1 - rate[truth + 1]!)),
  sameLabel: (truth, rates) =>
    sumOf(
      LABELS.filter((label) => label !== truth),
      (label) => product(rates.map((rate) => rate[label + 1]!)),
    ),
};

export function sharedErrors(runs: readonly GoldRun[], chosen: readonly Predicted[]): SharedErrors {
  const signals = withLabels(chosen);
  if (signals.length < 2) {
    const none = {
      observed: undefinedFigure("It needs two signals that give step labels."),
      independent: null,
    };
    return { signals: signals.length, all: none, most: none, sameLabel: none };
  }
  const sums = { all: new ClusterSums(), most: new ClusterSums(), sameLabel: new ClusterSums() };
  const kinds = Object.keys(sums) as SharedKind[];
  const rows = LABELS.map((truth) => ({ truth, steps: 0, given: signals.map(() => [0, 0, 0]) }));
  groupRuns(runs, "goal").forEach((members, goal) => {
    for (const run of members)
      runs[run]!.gold.labels.forEach((truth, step) => {
        if (truth === null) return;
        const said = saidAt(signals, run, step);
        for (const kind of kinds) sums[kind].add(goal, Number(IS_SHARED[kind](truth, said)), 1);
        const row = rows[truth + 1]!;
        row.steps++;
        said.forEach((label, signal) => label !== null && row.given[signal]![label + 1]!++);
      });
  });

  const overlap = (kind: SharedKind): SharedErrors[SharedKind] => {
    const observed = countedShare(sums[kind], "The gold has no step labels.");
    let expected = 0;
    for (const { truth, steps, given } of rows) {
      const rates = given.map((counts) => counts.map((count) => count / (steps || 1)));
      expected += steps * BY_CHANCE[kind](truth, rates);
    }
    return { observed, independent: observed.n > 0 ? expected / observed.n : null };
  };
  return {
    signals: signals.length,
    all: overlap("all"),
    most: overlap("most"),
    sameLabel: overlap("sameLabel"),
  };
}
