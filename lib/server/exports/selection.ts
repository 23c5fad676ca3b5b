import type { Actor } from "../auth/actor";
import type { Db } from "../db/client";
import { withheldTaskIds } from "../visibility/rule";

/** Which tasks an export holds, settled before its first byte so that its headers can say. */
export interface Selection {
  /** Tasks that the actor is blind to, gold or not. */
  blind: string[];
  tasks: number;
  steps: number;
  awaitingAudit: number;
  withheld: number;
}

export async function selectGold(tx: Db, actor: Actor, projectId: string): Promise<Selection> {
  const blind = await withheldTaskIds(tx, actor, projectId);
  const [counts] = await tx.$queryRaw<[Omit<Selection, "blind">]>`
    SELECT count(*) FILTER (WHERE shown)::int AS tasks,
      coalesce(sum("stepCount") FILTER (WHERE shown), 0)::int AS steps,
      count(*) FILTER (WHERE shown AND audit IN ('waiting', 'auditing'))::int AS "awaitingAudit",
      count(*) FILTER (WHERE NOT shown)::int AS withheld
    FROM (
      SELECT t.id <> ALL(${blind}::text[]) AS shown, t.audit, r."stepCount"
      FROM "Task" t JOIN "Trajectory" r ON r.id = t."trajectoryId"
      WHERE t."projectId" = ${projectId} AND t.state = 'approved') gold`;
  return { blind, ...counts };
}
