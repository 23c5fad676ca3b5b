import { type Db, type Sql, sql } from "../db/client";

/** The user's pass on the task `t` came from a pilot, in which they annotated whatever their roles. */
export const pilotedBy = (userId: string): Sql => sql`EXISTS (
  SELECT 1 FROM "Exercise" e WHERE e."sourceId" = t.id AND e."userId" = ${userId} AND e.kind = 'pilot' AND e."submittedAt" IS NOT NULL)`;

export async function hasPiloted(tx: Db, userId: string, taskId: string): Promise<boolean> {
  const rows = await tx.$queryRaw<
    unknown[]
  >`SELECT 1 FROM "Task" t WHERE id = ${taskId} AND ${pilotedBy(userId)}`;
  return rows.length > 0;
}
