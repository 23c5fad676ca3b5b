import type { Format } from "@/components/charts/scale";
import { number } from "@/components/tasks/wording";
import { COEFFICIENTS, type FigureName } from "@/lib/domain/signals/figures";
import type { Cost, SharedKind } from "@/lib/domain/signals/report";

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

export const MEANINGS: Partial<Record<FigureName, string>> = {
  stepAccuracy: "Steps labelled as in gold. A step with no label counts as wrong.",
  firstErrorAccuracy: "The published rule: a failed or missing prediction matches a run with no error.",
  strictFirstErrorAccuracy: "A failed or missing prediction matches nothing.",
  processBenchF1: "The harmonic mean of first errors found and clean runs passed.",
  macroF1: "The mean F1 of the labels, over steps that have one.",
  kappa: "Agreement with gold beyond chance, over steps that have a label.",
  outcomeAccuracy: "Runs whose outcome is as in gold.",
  agentAccuracy: "Runs whose responsible agent is named as in gold.",
  mistakeStepAccuracy: "Runs whose decisive step is named as in gold.",
  auroc: "How well its scores rank +1 steps above the others. Chance is 0.5.",
  brier: "The mean squared error of its scores. Lower is better.",
};
