import type { Db } from "../db/client";
import { isLabelled } from "./labelled-sql";

/**
 * Under the project's import lock, deletes those of the trajectories that are still unlabelled,
 * and the goals that this leaves without a run. Returns the hashes of the images that they used.
 */
export async function removeRuns(tx: Db, trajectoryIds: string[]): Promise<string[]> {
  const goals = await tx.$queryRaw<{ id: string }[]>`
    SELECT id, pg_advisory_xact_lock(hashtextextended('goal:' || id, 0))::text FROM (
      SELECT DISTINCT v."goalId" AS id FROM "Task" t JOIN "GoalVersion" v ON v.id = t."goalVersionId"
      WHERE t."trajectoryId" = ANY(${trajectoryIds}) ORDER BY 1) g`;
  // Claims and edits take this lock too. The check is a second statement, so that it sees what they wrote.
  await tx.$executeRaw`SELECT 1 FROM "Task" WHERE "trajectoryId" = ANY(${trajectoryIds}) ORDER BY id FOR UPDATE`;
  const images = await tx.$queryRaw<{ hash: string }[]>`
    SELECT DISTINCT hash FROM "TrajectoryImage" WHERE "trajectoryId" = ANY(${trajectoryIds})`;
  await tx.$executeRaw`DELETE FROM "Trajectory" j WHERE j.id = ANY(${trajectoryIds}) AND NOT ${isLabelled}`;
  await tx.$executeRaw`
    DELETE FROM "Goal" g WHERE g.id = ANY(${goals.map(({ id }) => id)}) AND (
      SELECT 1 FROM "GoalVersion" v JOIN "Task" t ON t."goalVersionId" = v.id WHERE v."goalId" = g.id LIMIT 1) IS NULL`;
  return images.map(({ hash }) => hash);
}
