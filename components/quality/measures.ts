import type { Format } from "@/components/charts/scale";
import { percent } from "@/components/overview/format";
import { QUICK_MS_A_STEP } from "@/lib/domain/quality/measures";
import type { FirstErrorAspect, GoldUnit, PersonMeasure } from "@/lib/domain/quality/selection";
import { decimal, duration, points } from "./format";

export const MEASURES: Record<PersonMeasure, { label: string; meaning: string; format: Format }> = {
  disagreement: {
    label: "Differs",
    meaning:
      "Answers that differ from a partner's on the same task, inherited labels and goal answers apart.",
    format: percent,
  },
  approval: {
    label: "First-pass approval",
    meaning: "Tasks approved at the first comparison.",
    format: percent,
  },
  rework: { label: "Rework rounds", meaning: "Rounds a task, once its review is over.", format: decimal },
  leniency: {
    label: "Leniency",
    meaning:
      "Steps labelled higher than a partner did, less those labelled lower, in points. Below 0 is harsher.",
    format: points,
  },
  time: {
    label: "Time a step",
    meaning: "Active time in first passes, with breaks left out.",
    format: duration,
  },
  bulk: {
    label: "Bulk keys",
    meaning: "Step answers set by a key that answers many at once.",
    format: percent,
  },
  quick: {
    label: "Too quick",
    meaning: `Passes with under ${QUICK_MS_A_STEP / 1000} s of active time for each step to be read.`,
    format: percent,
  },
  concession: {
    label: "Concedes",
    meaning: "Differing answers conceded at the first comparison.",
    format: percent,
  },
  audit: {
    label: "Audit agreement",
    meaning: "Their audited approvals that the audit agreed with.",
    format: percent,
  },
};

export const FIRST_ERROR: Record<FirstErrorAspect, string> = {
  same: "The same first error, or none for both",
  whether: "Whether the run has an error",
  where: "The same step, when both found one",
  near: "Within one step, when both found one",
};

export const GOLD: Record<GoldUnit, string> = {
  tasks: "Tasks with an error",
  cells: "Wrong answers",
  labels: "Wrong step labels",
};
