import type { Cells } from "../cells/cell";
import { asLabel, type Label } from "../cells/propagation";
import { stepLabels } from "../cells/summary";
import type { StepCredit } from "../credit/terms";
import type { Probe } from "../probes/probe";
import type { Cost } from "./report";

export type { Label };

/** What a signal says of one run. Lists have one entry a step, null where it says nothing. */
export interface Prediction {
  /** Such as steps.3.label, run.outcome, run.result, run.mistakeStep and run.mistakeAgent. A note is its explanation. */
  cells: Cells;
  /** Higher is better. From 0 to 1, a score is read as the chance that the step is +1. */
  scores?: (number | null)[];
  /** Of the policy's choice of action. */
  entropy?: (number | null)[];
  /** Explanations of the steps that have no label to hold one. */
  reasons?: (string | null)[];
  /** What a judge thought before it answered. */
  reasoning?: string;
  /** Of a replay signal: each forked step, in order. */
  credit?: StepCredit[];
  /** The checks that a judge ran, in order. */
  probes?: Probe[];
  cost?: Cost;
  /** Why there is no answer. A failed prediction has no cells and no scores. */
  failure?: string;
}

/** All that is scored of a prediction, or of gold. */
export interface Answers {
  labels: (Label | null)[];
  /** run.outcome as 1 or -1, or else run.result. */
  outcome: Label | null;
  /** These two only where they were named, as in the attribution rubric. */
  mistakeStep: number | null;
  mistakeAgent: string | null;
  scores?: (number | null)[];
  cost?: Cost;
  failed?: true;
}

/** A run with gold. Runs of one goal are not independent, so intervals resample goals. */
export interface GoldRun {
  goal: string;
  policy: string;
  gold: Answers;
}

export function answersOf({ cells, scores, cost, failure }: Prediction, stepCount: number): Answers {
  const [outcome, result, step, agent] = ["outcome", "result", "mistakeStep", "mistakeAgent"].map(
    (key) => cells[`run.${key}`]?.value,
  );
  return {
    labels: stepLabels(cells, stepCount).map(asLabel),
    outcome: typeof outcome === "boolean" ? (outcome ? 1 : -1) : asLabel(result),
    mistakeStep: typeof step === "number" ? step : null,
    mistakeAgent: typeof agent === "string" ? agent : null,
    ...(scores && { scores }),
    ...(cost && { cost }),
    ...(failure !== undefined && { failed: true }),
  };
}
