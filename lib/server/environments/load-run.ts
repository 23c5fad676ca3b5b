import { withoutImages } from "@/lib/domain/trajectory/images";
import type { Trajectory } from "@/lib/domain/trajectory/schema";
import type { Db } from "../db/client";
import { runColumns, type RunRow, toTrajectory } from "../exports/run-pages";
import { notFound } from "../http/problem";

/** A task's run as an environment is sent it: with its goal and metadata, and no images. An exercise gives its source's. */
export async function loadRunForEnvironment(tx: Db, task: { id: string }): Promise<Trajectory> {
  const [row] = await tx.$queryRaw<(RunRow & { steps: string[] })[]>`
    SELECT ${runColumns}, ARRAY(SELECT body FROM "Step" WHERE "trajectoryId" = j.id ORDER BY index) AS steps
    FROM "Task" t JOIN "Trajectory" j ON j.id = t."trajectoryId"
      JOIN "GoalVersion" v ON v.id = t."goalVersionId" JOIN "Goal" g ON g.id = v."goalId"
    WHERE t.id = coalesce((SELECT "sourceId" FROM "Exercise" WHERE "taskId" = ${task.id}), ${task.id})`;
  if (!row) throw notFound("task");
  return withoutImages(toTrajectory(row, row.steps));
}
