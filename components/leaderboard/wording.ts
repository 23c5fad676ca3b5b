import type { Format } from "@/components/charts/scale";
import { COEFFICIENTS, FIGURE_TITLES, type FigureName } from "@/lib/domain/signals/figures";
import type { Cost, SharedKind } from "@/lib/domain/signals/report";
import { number } from "@/lib/domain/wording";

// Decimals are fixed, so that a column's figures line up.
export const fixed = (value: number, digits: number): string =>
  value
    .toFixed(digits)
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");

export const percent: Format = (share) => `${fixed(share * 100, 1)}%`;
const decimal: Format = (value) => fixed(value, 3);
export const formatOf = (name: FigureName): Format => (COEFFICIENTS.includes(name) ? decimal : percent);

/** Between two percentages, in points. */
export const differenceFormatOf =
  (name: FigureName): Format =>
  (value) =>
    (value > 0 ? "+" : "") + (COEFFICIENTS.includes(name) ? decimal(value) : fixed(value * 100, 1));

export const tokensOf = ({ tokens, estimated }: Cost): string =>
  (estimated ? "about " : "") + number(Math.round(tokens));
export const probesOf = ({ probes }: Cost): string => fixed(probes, 1);

export const BASELINE = "Always +1";

export const LABEL_NAMES = { "-1": "−1", "0": "0", "1": "+1", missing: "Missing" };

export const SHARED_TITLES: Record<SharedKind, string> = {
  all: "Every signal is wrong",
  most: "Most signals are wrong",
  sameLabel: "All give the same wrong label",
};

export const MEANINGS: Record<FigureName, string> = {
  stepAccuracy: "Steps labelled as in gold. The steps of a failed or missing run count as wrong.",
  firstErrorAccuracy:
    "Runs whose first −1 is at the same step as in gold, or that have none on either side. As published, a failed or missing run matches gold with no error.",
  strictFirstErrorAccuracy: "First-error accuracy in which a failed or missing run matches nothing.",
  allStepsExact: "Runs in which every step is labelled as in gold.",
  processBenchF1:
    "High only if it both finds first errors and passes clean runs: the harmonic mean of the two.",
  errorRunAccuracy: "Of the runs with an error, those where it puts the first at the same step.",
  cleanRunAccuracy: "Of the runs with no error, those where it finds none.",
  macroF1: "The mean F1 of +1, 0 and −1, so a rare label weighs as much as a common one.",
  kappa: "Agreement with gold beyond chance, on the steps that it labelled: 1 is perfect and 0 is chance.",
  explorationPunished: "Steps that are 0 in gold and that it calls −1. Lower is better.",
  outcomeAccuracy: "Runs whose outcome is as in gold.",
  agentAccuracy: "Runs whose responsible agent is named as in gold.",
  mistakeStepAccuracy: "Runs whose decisive step is named as in gold.",
  mistakeStepWithinOne: "Runs whose decisive step is named at most one step away.",
  auroc: "How well its scores rank +1 steps above the others. Chance is 0.5.",
  brier: "The mean squared error of its scores. Lower is better.",
};

export const termsOf = (names: FigureName[]): { label: string; meaning: string }[] =>
  names.map((name) => ({ label: FIGURE_TITLES[name], meaning: MEANINGS[name] }));
