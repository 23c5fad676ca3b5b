import { allQuestions } from "@/lib/domain/cells/sheet";
import { firstError, processScore, stepLabels } from "@/lib/domain/cells/summary";
import { usesSubgoals } from "@/lib/domain/rubric/fields";
import type { Context, Exporter, GoldRun } from "./exporter";
import { runLine } from "./run-line";

function orderedCells({ sheet, cells, provenance }: GoldRun): object {
  const contested = new Set(provenance.contested);
  const paths = new Set([...allQuestions(sheet).map(({ path }) => path), ...Object.keys(cells)]);
  const entries = [...paths].flatMap((path) => {
    const cell = cells[path];
    if (!cell) return [];
    const { value, note = null, evidence, origin, root, bulk } = cell;
    return [
      [path, { value, note, evidence, origin, root, bulk, contested: contested.has(path) || undefined }],
    ];
  });
  return Object.fromEntries(entries) as object;
}

function goldOf(run: GoldRun, { deductions }: Context): object {
  const { sheet, cells } = run;
  const { rubricVersion, ...provenance } = run.provenance;
  const labels = stepLabels(cells, sheet.reasoned.length);
  return {
    labels,
    firstError: firstError(labels),
    ...(usesSubgoals(sheet.rubric) && { processScore: processScore(cells, sheet.subgoals, deductions) }),
    cells: orderedCells(run),
    provenance: {
      ...provenance,
      rubric: { name: sheet.rubric.name, version: rubricVersion },
      propagation: sheet.propagation,
    },
  };
}

async function* write(runs: AsyncIterable<GoldRun>, context: Context): AsyncGenerator<string> {
  for await (const run of runs) yield* runLine(run.trajectory, { gold: goldOf(run, context) }, context);
}

export const goldstep: Exporter = {
  id: "goldstep",
  title: "Gold JSON",
  description: "Each run with every cell, note and image. It imports again whole.",
  hasImages: true,
  fileStem: "gold",
  extension: "jsonl",
  mediaType: "application/x-ndjson",
  write,
};
