import type { Actor } from "../auth/actor";
import type { Db } from "../db/client";
import { withheldTaskIds } from "../visibility/rule";

/** Which tasks an export holds, settled before its first byte so that its headers can say. */
export interface Selection {
  /** In the order of import. */
  taskIds: string[];
  steps: number;
  awaitingAudit: number;
  withheld: number;
}

export async function selectGold(tx: Db, actor: Actor, projectId: string): Promise<Selection> {
  const blind = await withheldTaskIds(tx, actor, projectId);
  const [selection] = await tx.$queryRaw<[Selection]>`
    SELECT coalesce(json_agg(id ORDER BY seq) FILTER (WHERE shown), '[]') AS "taskIds",
      coalesce(sum("stepCount") FILTER (WHERE shown), 0)::int AS steps,
      count(*) FILTER (WHERE shown AND audit IN ('waiting', 'auditing'))::int AS "awaitingAudit",
      count(*) FILTER (WHERE NOT shown)::int AS withheld
    FROM (
      SELECT t.id, t.seq, t.id <> ALL(${blind}::text[]) AS shown, t.audit, r."stepCount"
      FROM "Task" t JOIN "Trajectory" r ON r.id = t."trajectoryId"
      WHERE t."projectId" = ${projectId} AND t.state = 'approved') gold`;
  return selection;
}
