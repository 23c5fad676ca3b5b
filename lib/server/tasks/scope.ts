import type { TaskFilter } from "@/lib/contracts/task-filter";
import { PASS_ROLES } from "@/lib/domain/project/roles";
import { isRevealing, REVEALING_KEYS } from "@/lib/domain/project/task-filter";
import { STANDING_STATUSES } from "@/lib/domain/workflow/states";
import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, join, type Sql, sql, transaction } from "../db/client";
import { showMany, withheldTaskIds, wouldExposeProblem } from "../visibility/rule";
import { eligible, inProject } from "../workflow/queue-sql";
import { filterSql, taskTables } from "./filter-sql";

/** `couldStillLabel` as a condition on a task `t`. */
export function couldLabel(actor: Actor, projectId: string): Sql {
  const roles = PASS_ROLES.filter((role) => !actor.system && actor.roles[projectId]?.includes(role));
  if (roles.length === 0) return sql`FALSE`;
  const open = roles.map(
    (role) => sql`(${eligible(sql`${actor.id}`, role)} AND (
      (${role === "annotator"} AND coalesce(t."resumeState", t.state) IN ('queued', 'annotating')) OR NOT EXISTS (
        SELECT 1 FROM "Pass" p WHERE p."taskId" = t.id AND p.role = ${role} AND p.status = ANY(${STANDING_STATUSES}))))`,
  );
  return sql`(${join(open, " OR ", "(", ")")} AND NOT EXISTS (
    SELECT 1 FROM "Pass" p WHERE p."taskId" = t.id AND p."userId" = ${actor.id} AND p.submissions > 0))`;
}

/** Judged on the rest of the filter, or a warning would itself say what matches. */
function tasksAtStake(actor: Actor, project: Project, withheld: string[], filter: TaskFilter): Sql {
  const rest = { ...filter };
  for (const key of REVEALING_KEYS) delete rest[key];
  return sql`SELECT t.id FROM ${taskTables}
    WHERE ${inProject(project.id)} AND ${filterSql(project, withheld, rest)}
      AND t.id <> ALL(${withheld}::text[]) AND ${couldLabel(actor, project.id)}`;
}

/** A count that depends on labels says something of each task `among` those that it covers, matching or not. */
export function showCount(
  actor: Actor,
  project: Project,
  filter: TaskFilter,
  among: Sql,
  acknowledged: boolean,
): Promise<void> {
  return transaction(async (tx) => {
    const withheld = await withheldTaskIds(tx, actor, project.id);
    const rows = await tx.$queryRaw<
      { id: string }[]
    >`${tasksAtStake(actor, project, withheld, filter)} AND ${among}`;
    if (rows.length === 0) return;
    if (!acknowledged) throw wouldExposeProblem();
    await showMany(
      tx,
      actor,
      project.id,
      rows.map(({ id }) => id),
    );
  });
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
  const within = inProject(project.id);
  const revealing = isRevealing(filter);

  if (revealing && !acknowledged) {
    const atStake = await db().$queryRaw<
      unknown[]
    >`${tasksAtStake(actor, project, withheld, filter)} LIMIT 1`;
    if (atStake.length > 0) throw wouldExposeProblem();
  }
  return { project, withheld, within, matches: filterSql(project, withheld, filter), revealing };
}
