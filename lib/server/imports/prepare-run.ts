import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Cells } from "@/lib/domain/cells/cell";
import type { Assistant } from "@/lib/domain/review/provenance";
import { clipSteps } from "@/lib/domain/trajectory/clip";
import { facetsOf } from "@/lib/domain/trajectory/facets";
import type { GoalBody } from "@/lib/domain/trajectory/goal";
import { findRepeats } from "@/lib/domain/trajectory/repeats";
import type { ImportItem } from "@/lib/formats/read-import";
import type { Step, Trajectory, TrajectoryImage } from "../db/generated/client";
import { storable } from "../db/text";
import { goalKey } from "../goals/key";
import type { StoredHead } from "../trajectories/stored";
import { identify } from "./identify-run";

const signalName = z.string().max(300).transform(storable);
const assistedSchema = z.object({
  assistedBy: z
    .array(z.object({ name: signalName, family: signalName }))
    .min(1)
    .max(100),
});

export type ImageFacts = Omit<TrajectoryImage, "trajectoryId" | "signalIds">;

export interface IncomingGoal {
  key: string;
  externalId: string | null;
  /** Its text is empty where the run has none. */
  body: GoalBody;
}

/** A run as rows, made before the transaction so that the transaction stays short. */
export interface PreparedRun {
  kind: "run";
  line: number;
  ownId: boolean;
  warnings: string[];
  goal: IncomingGoal;
  trajectory: Omit<Trajectory, "projectId" | "importId" | "createdAt"> & { stepsHash: string };
  steps: Step[];
  images: Omit<TrajectoryImage, "signalIds">[];
  labels?: Cells;
  /** The signals that suggested those labels, where they come as Gold JSON. */
  assistedBy?: Assistant[];
  chars: number;
}

function storableCells(cells: Cells): Cells {
  const byPath = Object.fromEntries(Object.entries(cells).map(([path, cell]) => [storable(path), cell]));
  const text = JSON.stringify(byPath, (_, value: unknown) =>
    typeof value === "string" ? storable(value) : value,
  );
  return JSON.parse(text) as Cells;
}

export function prepareRun(run: ImportItem & { kind: "run" }, images: ImageFacts[]): PreparedRun {
  const { trajectory, contentHash, stepsHash } = identify(run);
  const { format, id: externalId, goal, steps, ...head } = trajectory;
  const id = randomUUID();
  const text = goal.text.trim() ? goal.text : "";
  const previews = clipSteps(steps);
  const repeats = findRepeats(steps);
  const rows = steps.map((step, index) => ({
    trajectoryId: id,
    index,
    body: JSON.stringify(step),
    preview: previews[index] ? JSON.stringify(previews[index]) : null,
    repeats: repeats[index] ?? null,
  }));
  const body = JSON.stringify(head satisfies StoredHead);

  return {
    kind: "run",
    line: run.line,
    ownId: run.ownId,
    warnings: run.warnings,
    goal: {
      key: goal.id ? goalKey("id", goal.id) : text ? goalKey("text", text) : goalKey("run", id),
      externalId: goal.id ? storable(goal.id) : null,
      body: { text, reference: goal.reference, subgoals: goal.subgoals ?? [] },
    },
    trajectory: {
      id,
      externalId: storable(externalId),
      contentHash,
      stepsHash,
      format: run.format,
      sourceFile: storable(run.file),
      policyName: head.policy ? storable(head.policy.name) : null,
      policyVersion: head.policy?.version === undefined ? null : storable(head.policy.version),
      stepCount: steps.length,
      reasoned: steps.map(({ reasoning }) => (reasoning?.trim() ? "1" : "0")).join(""),
      body,
      facets: Object.fromEntries(facetsOf(head.metadata).map((facet) => facet.map(storable))),
    },
    steps: rows,
    images: images.map((image) => ({ ...image, trajectoryId: id })),
    labels: run.labels && storableCells(run.labels),
    assistedBy: assistedSchema.safeParse(run.provenance).data?.assistedBy,
    chars: rows.reduce((sum, row) => sum + row.body.length, body.length + 2 * text.length),
  };
}
