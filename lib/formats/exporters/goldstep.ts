import { allQuestions } from "@/lib/domain/cells/sheet";
import { firstError, processScore, stepLabels } from "@/lib/domain/cells/summary";
import { usesSubgoals } from "@/lib/domain/rubric/fields";
import { listImages, mapImages } from "@/lib/domain/trajectory/images";
import type { Trajectory } from "@/lib/domain/trajectory/schema";
import type { Context, Exporter, GoldRun } from "./exporter";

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

async function withImages<Part extends Pick<Trajectory, "context" | "steps" | "closing">>(
  part: Part,
  context: Context,
): Promise<Part> {
  const written = new Map<string, string>();
  for (const reference of listImages(part)) written.set(reference, await context.image(reference));
  return mapImages(part, (reference) => written.get(reference) ?? reference);
}

// A step at a time: with its screenshots inline, a long run is more than one string can hold.
async function* write(runs: AsyncIterable<GoldRun>, context: Context): AsyncGenerator<string> {
  for await (const run of runs) {
    const { steps: none, ...head } = await withImages({ ...run.trajectory, steps: [] }, context);
    yield `${JSON.stringify(head).slice(0, -1)},"steps":[`;
    for (const [index, step] of run.trajectory.steps.entries()) {
      const { steps } = await withImages({ steps: [step] }, context);
      yield (index > 0 ? "," : "") + JSON.stringify(steps[0]);
    }
    yield `],"gold":${JSON.stringify(goldOf(run, context))}}\n`;
  }
}

export const goldstep: Exporter = {
  id: "goldstep",
  title: "Gold JSON",
  description: "Each run with every cell, note and image. It imports again whole.",
  hasImages: true,
  extension: "jsonl",
  mediaType: "application/x-ndjson",
  write,
};
