import { z } from "zod";
import type { Cells } from "@/lib/domain/cells/cell";
import { labelPath } from "@/lib/domain/cells/path";
import { asId, asList, asText, type JsonObject, nonEmpty } from "../../json";
import type { Draft, Importer } from "../importer";
import { asIndex, resultCells } from "./answers";

const recordSchema = z.looseObject({ problem: z.string(), steps: z.array(z.string()) });

/** The steps before the first error are right, and nothing is said of those after it. */
function stepCells(error: number, stepCount: number, unlabelled: Set<unknown>): Cells {
  const cells: Cells = {};
  for (let step = 0; step < (error < 0 ? stepCount : error + 1); step++) {
    if (!unlabelled.has(step)) cells[labelPath(step)] = { value: step === error ? -1 : 1 };
  }
  return cells;
}

function parse(raw: JsonObject): Draft {
  const { problem, steps, label, unlabelled, ...metadata } = recordSchema.parse(raw);
  const error = asIndex(label);
  const fits = error !== undefined && error >= -1 && error < steps.length;
  const stray = !fits && label != null;
  if (stray) metadata.label = label;

  const name = asText(raw.generator);
  const id = asId(raw.id);
  return {
    trajectory: {
      // "gsm8k-7" names one solution; a bare row number recurs in every file.
      id: id && id.length <= 500 && asIndex(id) === undefined ? id : undefined,
      goal: { text: problem },
      policy: name ? { name } : undefined,
      steps: steps.map((message) => ({ message, actions: [] })),
      metadata,
    },
    idHint: id,
    labels: nonEmpty({
      ...(fits && stepCells(error, steps.length, new Set(asList(unlabelled)))),
      ...resultCells(raw.final_answer_correct),
    }),
    warnings: stray ? ["The label is neither -1 nor the index of a step; it is kept in metadata."] : [],
  };
}

export const processBench: Importer = {
  id: "processbench",
  title: "ProcessBench",
  record: {
    detect: (raw) =>
      "problem" in raw && "steps" in raw && ("label" in raw || "final_answer_correct" in raw) && !raw.goal,
    parse,
  },
};
