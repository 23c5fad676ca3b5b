import { clipSteps } from "@/lib/domain/trajectory/clip";
import { cut } from "@/lib/domain/trajectory/cut";
import type { StepView } from "@/lib/domain/trajectory/view";
import type { Db } from "../db/client";
import { imageViewer, viewStep } from "../trajectories/material";
import { readStep } from "../trajectories/stored";
import type { Task } from "../workflow/load-task";

const GOAL_CHARS = 2000;
const STEP_CHARS = 8000;

export const goalExcerpt = (task: Task): string => cut(task.goal.text, GOAL_CHARS);

/** Some of a task's steps by index, cut short enough to list many. */
export async function stepExcerpts(
  tx: Db,
  task: { id: string; trajectory: { id: string } },
  indexes: (number | null)[],
): Promise<Map<number | null, StepView>> {
  const wanted = indexes.filter((index) => index !== null);
  if (wanted.length === 0) return new Map();
  const rows = await tx.$queryRaw<{ index: number; body: string }[]>`
    SELECT index, COALESCE(preview, body) AS body FROM "Step"
    WHERE "trajectoryId" = ${task.trajectory.id} AND index = ANY(${wanted}::int[])`;
  const viewImage = await imageViewer(tx, task.id, task.trajectory.id);
  return new Map(
    rows.map(({ index, body }) => {
      const step = { ...readStep(body), elements: undefined };
      const [clipped] = clipSteps([step], STEP_CHARS);
      return [index, viewStep({ index, body: JSON.stringify(clipped ?? step), repeats: null }, viewImage)];
    }),
  );
}
