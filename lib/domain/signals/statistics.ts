import { AT, cellAt, type Counts } from "./counts";
import { type FigureName, LABELS } from "./figures";
import { type Gives, NOT_CHANCES } from "./gives";
import type { Label } from "./prediction";

export interface Statistic {
  needs: (keyof Gives)[];
  /** The place of the share that it is, or whose n it has. */
  over: number;
  /** Why it is undefined where the signal gives all that it needs. */
  none: string;
  /** Present where it is not that share itself. NaN is undefined. */
  value?: (counts: Counts) => number;
  /** What is resampled in place of `value`. */
  varies?: (counts: Counts) => number;
  /** The shares that it rests on. The one with the fewest goals limits how sure it can be. */
  parts?: number[];
  /** Its lowest value, if not 0. */
  floor?: number;
  /** Whether it would have this value on any sample, and so has no spread. */
  exact?: (counts: Counts) => boolean;
}

export const LACKS: Record<keyof Gives, string> = {
  labels: "The signal gives no step labels.",
  outcome: "The signal gives no outcome.",
  mistakeStep: "The signal names no step and gives no step labels.",
  mistakeAgent: "The signal names no agent.",
  scores: "The signal gives no scores.",
  chances: NOT_CHANCES,
};

const shareAt = (counts: Counts, at: number): number => counts[at]! / counts[at + 1]!;

const sum = (term: (label: Label) => number): number =>
  LABELS.reduce<number>((all, label) => all + term(label), 0);
const inGold = (counts: Counts, label: Label): number => sum((said) => counts[cellAt(label, said)]!);
const inSignal = (counts: Counts, label: Label): number => sum((gold) => counts[cellAt(gold, label)]!);

/** Over the labels that either side uses, as in scikit-learn. */
function macroF1(counts: Counts): number {
  const uses = (label: Label): number => inGold(counts, label) + inSignal(counts, label);
  const f1 = (label: Label): number => (2 * counts[cellAt(label, label)]!) / (uses(label) || 1);
  return sum(f1) / sum((label) => Math.sign(uses(label)));
}

function kappa(counts: Counts): number {
  const [right, n] = [counts[AT.labelled]!, counts[AT.labelled + 1]!];
  const chance = sum((label) => inGold(counts, label) * inSignal(counts, label));
  return (n * right - chance) / (n * n - chance);
}

function processBenchF1(counts: Counts): number {
  const [found, passed] = [shareAt(counts, AT.errorRuns), shareAt(counts, AT.cleanRuns)];
  return found + passed === 0 ? 0 : (2 * found * passed) / (found + passed);
}

const ofLabels = (over: number, none = "The gold has no step labels."): Statistic => ({
  needs: ["labels"],
  over,
  none,
});
const NO_STEP = "The gold names no decisive step.";

export const STATISTICS: Record<FigureName, Statistic> = {
  stepAccuracy: ofLabels(AT.steps),
  firstErrorAccuracy: ofLabels(AT.firstError),
  strictFirstErrorAccuracy: ofLabels(AT.strict),
  allStepsExact: ofLabels(AT.exact),
  processBenchF1: {
    ...ofLabels(AT.firstError, "It needs gold runs both with and without an error."),
    value: processBenchF1,
    parts: [AT.errorRuns, AT.cleanRuns],
  },
  errorRunAccuracy: ofLabels(AT.errorRuns, "No gold run has a step labelled -1."),
  cleanRunAccuracy: ofLabels(AT.cleanRuns, "No labelled gold run is free of errors."),
  macroF1: { ...ofLabels(AT.labelled, "No step has both a gold label and a predicted one."), value: macroF1 },
  kappa: {
    ...ofLabels(AT.labelled, "It needs steps that both sides label, and more than one label among them."),
    value: kappa,
    floor: -1,
    // One label throughout agrees with any gold just as often as chance does.
    exact: (counts) => LABELS.some((label) => inSignal(counts, label) === counts[AT.labelled + 1]),
  },
  explorationPunished: ofLabels(AT.punished, "No gold step is labelled 0."),
  outcomeAccuracy: { needs: ["outcome"], over: AT.outcome, none: "The gold has no outcomes." },
  agentAccuracy: { needs: ["mistakeAgent"], over: AT.agent, none: "The gold names no responsible agent." },
  mistakeStepAccuracy: { needs: ["mistakeStep"], over: AT.mistakeStep, none: NO_STEP },
  mistakeStepWithinOne: { needs: ["mistakeStep"], over: AT.withinOne, none: NO_STEP },
  auroc: {
    needs: ["scores"],
    over: AT.squaredError,
    none: "It needs scored steps that are +1 in gold, and some that are not.",
    value: (counts) => (counts[AT.otherRanks + 1] ? shareAt(counts, AT.goodRanks) : NaN),
    // To first order AUROC moves as this sum does, so no resample has to be ranked again.
    varies: (counts) => shareAt(counts, AT.goodRanks) + shareAt(counts, AT.otherRanks),
    parts: [AT.goodRanks, AT.otherRanks],
  },
  brier: {
    needs: ["scores", "chances"],
    over: AT.squaredError,
    none: "No step has both a gold label and a score.",
  },
};

export const drawsOf = ({ varies, value, over }: Statistic, resamples: Counts[]): number[] =>
  resamples.map(varies ?? value ?? ((counts) => shareAt(counts, over)));
