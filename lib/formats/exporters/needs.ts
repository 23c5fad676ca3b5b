import { findField, hasStepLabel } from "@/lib/domain/rubric/fields";
import { asksForMistake } from "@/lib/domain/rubric/mistake";
import type { Rubric } from "@/lib/domain/rubric/schema";
import type { Exporter } from "./exporter";

type Format = Pick<Exporter, "title" | "needs">;

const WANTED = {
  labels: "step labels of +1 and −1",
  mistake: "a decisive step or step labels",
  outcome: "a run’s outcome or final result",
};

const asksForOutcome = (rubric: Rubric): boolean =>
  findField(rubric, "run", "outcome")?.type === "boolean" ||
  findField(rubric, "run", "result")?.type === "ternary";

export function canWrite({ needs }: Format, rubric: Rubric): boolean {
  if (needs === "outcome") return asksForOutcome(rubric);
  return (
    !needs || needs === "pairs" || hasStepLabel(rubric) || (needs === "mistake" && asksForMistake(rubric))
  );
}

/** Why the format is of no use to a project with these versions of its rubric, if that is so. */
export function whyUnavailable(format: Format, rubrics: Rubric[]): string | undefined {
  if (format.needs === "pairs" || rubrics.some((rubric) => canWrite(format, rubric))) return undefined;
  return `${format.title} needs ${WANTED[format.needs ?? "labels"]}, which this project’s rubric does not ask for. Gold JSON, CSV and Parquet hold every answer.`;
}
