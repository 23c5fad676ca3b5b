import type { TaskFilter } from "@/lib/contracts/task-filter";
import type { Project } from "../auth/access";
import type { Actor } from "../auth/actor";
import type { Db } from "../db/client";
import { filterSql } from "../tasks/filter-sql";
import { withheldTaskIds } from "../visibility/rule";

/** Which tasks an export holds, settled before its first byte so that its headers can say. */
export interface Selection {
  /** Their gold, in the order of import. */
  revisionIds: string[];
  steps: number;
  awaitingAudit: number;
  withheld: number;
}

export async function selectGold(
  tx: Db,
  actor: Actor,
  project: Project,
  filter: TaskFilter = {},
): Promise<Selection> {
  const blind = await withheldTaskIds(tx, actor, project.id);
  // Every withheld task counts as withheld, or the count would say whether it matches the filter.
  const [selection] = await tx.$queryRaw<[Selection]>`
    SELECT coalesce(json_agg("goldId" ORDER BY seq) FILTER (WHERE shown), '[]') AS "revisionIds",
      coalesce(sum("stepCount") FILTER (WHERE shown), 0)::int AS steps,
      count(*) FILTER (WHERE shown AND audit IN ('waiting', 'auditing'))::int AS "awaitingAudit",
      count(*) FILTER (WHERE NOT shown)::int AS withheld
    FROM (
      SELECT t."goldId", t.seq, t.id <> ALL(${blind}::text[]) AS shown, t.audit, j."stepCount"
      FROM "Task" t JOIN "Trajectory" j ON j.id = t."trajectoryId" JOIN "GoalVersion" g ON g.id = t."goalVersionId"
      WHERE t."projectId" = ${project.id} AND t.state = 'approved'
        AND (t.id = ANY(${blind}::text[]) OR (${filterSql(project, blind, filter)}))) gold`;
  return selection;
}
