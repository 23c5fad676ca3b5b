import type { AgreementSummary } from "../agreement/estimate";
import type { ErrorRates, Rate } from "../reports/gold-errors";
import type { Field, Rubric } from "../rubric/schema";
import { sumOf } from "../sums";
import type { Census, LabelCounts } from "./census";

/** Everything that is measured of a release. */
export interface Figures {
  census: Census;
  /** The versions that its gold was answered against, newest first. */
  rubrics: { id: string; number: number; rubric: Rubric }[];
  agreement: {
    /** Tasks with a first blind submission from both annotator and reviewer. */
    tasks: number;
    fields: { field: Field; all: AgreementSummary; withoutInherited?: AgreementSummary }[];
  };
  audit: ErrorRates & {
    /** Reviewed tasks that no audit has checked: the ones that the rates speak for. */
    unaudited: number;
  };
}

/** The few figures by which releases are compared. */
export interface Headline {
  labels: LabelCounts;
  contestedCells: number;
  adoptedTasks: number;
  labelAgreement: Rate;
  labelAlpha: Rate;
  errorsLeft: Rate;
}

export const NO_PAIRS =
  "No task in this release was labelled blind here by both an annotator and a reviewer.";

export function headlineOf({ census, agreement, audit }: Figures): Headline {
  const label = agreement.fields.find(({ field }) => field.scope === "step" && field.key === "label")?.all;
  const rate = (name: "percent" | "krippendorffAlpha"): Rate => {
    if (label && label.n > 0) return { ...label[name], n: label.n, clusters: label.clusters };
    const reason = agreement.tasks === 0 ? NO_PAIRS : "No step was labelled by two people.";
    return { value: null, low: null, high: null, reason, n: 0, clusters: 0 };
  };
  return {
    labels: census.labels,
    contestedCells: census.contested.cells,
    adoptedTasks: sumOf(census.adopted.all, ({ count }) => count),
    labelAgreement: rate("percent"),
    labelAlpha: rate("krippendorffAlpha"),
    errorsLeft: audit.cells,
  };
}
