import { firstError } from "@/lib/domain/cells/summary";
import { nonEmpty } from "../../json";
import type { Exporter, GoldRun } from "../exporter";
import { contestedField, correctness, labelsOf } from "./gold";
import { jsonLines } from "./json-lines";
import { promptText, stepText } from "./render";

function recordOf(run: GoldRun): object {
  const { id, policy, steps, metadata = {} } = run.trajectory;
  const fields =
    run.importedAs === "processbench"
      ? metadata
      : { id, generator: policy?.name ?? null, final_answer_correct: null };
  const labels = labelsOf(run);
  const error = firstError(labels);
  const unlabelled = [...labels.keys()].filter((step) => labels[step] === null && step < (error ?? 0));
  return {
    ...fields,
    problem: promptText(run.trajectory),
    steps: steps.map(stepText),
    final_answer_correct: correctness(run, fields.final_answer_correct),
    // -1 says that every step is right, which gold with gaps does not say.
    label: error ?? (labels.includes(null) ? (fields.label ?? null) : -1),
    unlabelled: nonEmpty(unlabelled),
    ...contestedField(run),
  };
}

export const processBench: Exporter = {
  id: "processbench",
  title: "ProcessBench",
  description: "Steps as text, with the index of the first wrong one.",
  needs: "labels",
  ...jsonLines(recordOf),
};
