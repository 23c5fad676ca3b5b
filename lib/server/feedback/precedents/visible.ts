import { BLIND_STATUSES } from "@/lib/domain/workflow/states";
import { isLead } from "../../auth/access";
import type { Actor } from "../../auth/actor";
import { type Sql, sql } from "../../db/client";
import { couldLabel } from "../../tasks/scope";
import { eligible } from "../../workflow/queue-sql";

// Who may be shown a precedent, as conditions over `precedentTables`.

export const precedentTables = sql`"Precedent" c
  JOIN "Task" t ON t.id = c."taskId"
  JOIN "GoalVersion" v ON v.id = t."goalVersionId"
  LEFT JOIN "Revision" gold ON gold.id = t."goldId"`;

/** Read from gold each time, so that no way of changing gold can leave a wrong precedent standing. */
export const statusSql = sql`CASE
  WHEN c."retiredAt" IS NOT NULL THEN 'retired'
  WHEN t.state <> 'approved' THEN 'suspended'
  WHEN gold.cells -> c.path -> 'value' = c.value THEN 'active'
  ELSE 'changed' END`;

const auditPending = (task: Sql): Sql =>
  sql`(${task}."auditPool" IS NOT NULL OR COALESCE(${task}.audit IN ('waiting', 'auditing'), FALSE))`;
const keptSecret = (task: Sql): Sql =>
  sql`EXISTS (SELECT 1 FROM "TrustedTask" k WHERE k."taskId" = ${task}.id AND k.use IN ('exam', 'check'))`;

export const heldFromSql = sql`CASE
  WHEN ${keptSecret(sql`t`)} THEN 'members' WHEN ${auditPending(sql`t`)} THEN 'auditors' END`;

/** It is from a goal that the actor is labeling now. That covers its own task, and any copy of it. */
const onTheirDesk = (actor: Actor): Sql => sql`v."goalId" IN (
  SELECT w."goalId" FROM "Pass" p JOIN "Task" s ON s.id = p."taskId" JOIN "GoalVersion" w ON w.id = s."goalVersionId"
  WHERE p."userId" = ${actor.id} AND p.status = ANY(${BLIND_STATUSES}))`;

/** A goal cell is the answer for every run of its goal, and the actor may yet be asked it on another. */
const answersTheirGoal = (actor: Actor): Sql => sql`(c.field LIKE 'goal.%'
  AND NOT EXISTS (SELECT 1 FROM "GoalAnswer" a WHERE a."goalVersionId" = v.id AND a."userId" = ${actor.id})
  AND EXISTS (
    SELECT 1 FROM "Task" s WHERE s."goalVersionId" = v.id AND s.id <> t.id AND s."onlyFor" IS NULL
      AND (s.state NOT IN ('approved', 'archived') OR ${auditPending(sql`s`)} OR ${keptSecret(sql`s`)})))`;

/** Showing it to the actor would spoil no blind pass, now or to come. */
export function harmless(actor: Actor, projectId: string): Sql {
  const roles = actor.roles[projectId] ?? [];
  const mayAudit = roles.includes("auditor") ? eligible(sql`${actor.id}`, "auditor") : sql`FALSE`;
  const labels = roles.some((role) => role !== "lead");
  return sql`NOT (${onTheirDesk(actor)}
    OR (${auditPending(sql`t`)} AND ${mayAudit})
    OR (t.state <> 'approved' AND ${couldLabel(actor, projectId)})
    OR ${labels ? answersTheirGoal(actor) : sql`FALSE`})`;
}

export function visibleTo(actor: Actor, projectId: string): Sql {
  const inForce = sql`${statusSql} = 'active' AND NOT ${keptSecret(sql`t`)}`;
  return sql`c."projectId" = ${projectId} AND ${harmless(actor, projectId)}
    AND ${isLead(actor, projectId) ? sql`TRUE` : inForce}`;
}
