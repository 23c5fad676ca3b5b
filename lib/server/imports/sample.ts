import { API_ROOT } from "@/lib/contracts/contract";
import type { ImportSample } from "@/lib/contracts/imports";
import { mapMessageImages } from "@/lib/domain/trajectory/images";
import type { ImageView } from "@/lib/domain/trajectory/view";
import { viewStep } from "../trajectories/material";
import { hashOf, readHead } from "../trajectories/stored";
import type { PreparedRun } from "./prepare-run";
import type { Batch } from "./read-batches";

/** What an import's `preview` column holds. */
export interface StoredSample extends ImportSample {
  goalKey: string;
  stepsHash: string;
  images: { hash: string; mime: string }[];
}

/** Only what a blind pass may see, since the lead may label this run later. */
function toSample(importId: string, { trajectory, goal, steps, images }: PreparedRun): StoredSample {
  const views = new Map(
    images.map(({ hash, width, height }) => [
      hash,
      { url: `${API_ROOT}/imports/${importId}/images/${hash}`, width, height },
    ]),
  );
  const viewImage = (reference: string): ImageView => views.get(hashOf(reference) ?? "") ?? { missing: true };
  const { policy, context = [], tools = [], closing = [] } = readHead(trajectory.body);
  return {
    goalKey: goal.key,
    stepsHash: trajectory.stepsHash,
    images: images.map(({ hash, mime }) => ({ hash, mime })),
    goal: goal.body,
    shortened: steps.some(({ preview }) => preview !== null),
    run: {
      policy,
      context: context.map((message) => mapMessageImages(message, viewImage)),
      tools,
      steps: steps.map((step) => viewStep({ ...step, body: step.preview ?? step.body }, viewImage)),
      closing: closing.map((message) => mapMessageImages(message, viewImage)),
    },
  };
}

/** The batch's first run that has something to show. */
export function pickSample(importId: string, { items }: Batch): StoredSample | undefined {
  const runs = items.filter((item) => item.kind === "run");
  const run =
    runs.find(({ images }) => images.length > 0) ??
    runs.find(({ steps, goal }) => steps.length > 0 && goal.body.text) ??
    runs[0];
  return run && toSample(importId, run);
}
