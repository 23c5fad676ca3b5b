import type { TaskFilter } from "@/lib/contracts/task-filter";
import { PASS_ROLES } from "@/lib/domain/project/roles";
import { isRevealing, REVEALING_KEYS } from "@/lib/domain/project/task-filter";
import { STANDING_STATUSES } from "@/lib/domain/workflow/states";
import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, join, type Sql, sql } from "../db/client";
import { withheldTaskIds, wouldExposeProblem } from "../visibility/rule";
import { eligible } from "../workflow/queue-sql";
import { filterSql, taskTables } from "./filter-sql";

/** `couldStillLabel` as a condition on a task `t`. */
export function couldLabel(actor: Actor, projectId: string): Sql {
  const roles = PASS_ROLES.filter((role) => !actor.system && actor.roles[projectId]?.includes(role));
  if (roles.length === 0) return sql`FALSE`;
  const open = roles.map(
    (role) => sql`(${eligible(sql`${actor.id}`, role)} AND NOT EXISTS (
      SELECT 1 FROM "Pass" p WHERE p."taskId" = t.id AND p.role = ${role} AND p.status = ANY(${STANDING_STATUSES})))`,
  );
  return sql`(${join(open, " OR ", "(", ")")} AND NOT EXISTS (
    SELECT 1 FROM "Pass" p WHERE p."taskId" = t.id AND p."userId" = ${actor.id} AND p.submissions > 0))`;
}

/** The tasks that a lead's filter picks. */
export interface Scope {
  project: Project;
  withheld: string[];
  /** A cheap condition on a task `t`, to slice by. */
  within: Sql;
  /** The filter, over `taskTables`. It holds only together with `within`. */
  matches: Sql;
  /** Whoever learns that a task matches must be recorded as exposed to it. */
  revealing: boolean;
}

export async function openScope(
  actor: Actor,
  slug: string,
  filter: TaskFilter,
  acknowledged = false,
): Promise<Scope> {
  const project = await requireProject(db(), actor, slug, "lead");
  const withheld = await withheldTaskIds(db(), actor, project.id);
  const within = sql`t."projectId" = ${project.id}`;
  const revealing = isRevealing(filter);

  if (revealing && !acknowledged) {
    // Judged on the rest of the filter, or the warning itself would say what matches.
    const rest = { ...filter };
    for (const key of REVEALING_KEYS) delete rest[key];
    const atStake = await db().$queryRaw<unknown[]>`
      SELECT 1 FROM ${taskTables}
      WHERE ${within} AND ${filterSql(project, withheld, rest)}
        AND t.id <> ALL(${withheld}::text[]) AND ${couldLabel(actor, project.id)} LIMIT 1`;
    if (atStake.length > 0) throw wouldExposeProblem();
  }
  return { project, withheld, within, matches: filterSql(project, withheld, filter), revealing };
}
