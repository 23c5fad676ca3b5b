import type { PassRole } from "@/lib/domain/project/roles";
import { BLIND_STATUSES } from "@/lib/domain/workflow/states";
import { type Sql, sql } from "../db/client";

// The rules of lib/domain/workflow/eligibility.ts as conditions on a task `t`, to find candidates quickly.
// The rules themselves still decide each claim.

/** The project's real tasks, without the copies that people get as exercises. */
export const inProject = (projectId: string): Sql =>
  sql`t."projectId" = ${projectId} AND t."onlyFor" IS NULL`;

/** The task may yet be given a blind pass, if only an audit. */
export const mayGetPass = sql`(t.state <> 'archived'
  AND (t.state <> 'approved' OR t."auditPool" IS NOT NULL OR coalesce(t.audit, '') IN ('waiting', 'auditing')))`;

export function waitsFor(role: PassRole): Sql {
  if (role === "auditor") return sql`(t.audit = 'waiting' AND t.state = 'approved')`;
  return role === "annotator" ? sql`t.state = 'queued'` : sql`t.state = 'awaiting_review'`;
}

/** Each is the order of an index. Audits are drawn at random already, and no signal orders them. */
export const queueOrder = (role: PassRole): Sql =>
  role === "auditor" ? sql`t.priority DESC, t.seq` : sql`t.priority DESC, t.rank, t.seq`;

/** A reservation `p` that lapsed is nobody's work, but it may have brought a signal's labels to its holder. */
const gotSuggestions = sql`(SELECT assisted AND p.id = ANY("passIds") FROM "SuggestionArm" WHERE "taskId" = t.id)`;

export function eligible(user: Sql, role: PassRole): Sql {
  return sql`(t."onlyFor" IS NULL OR t."onlyFor" = ${user}) AND COALESCE(
    (SELECT CASE WHEN p.status = 'lapsed' THEN CASE WHEN ${role !== "annotator"} AND ${gotSuggestions} THEN false END
       WHEN p.role <> ${role} THEN false
       WHEN p.submissions > 0 THEN p.role = 'annotator' AND p.status <> 'submitted' END
     FROM "Pass" p WHERE p."taskId" = t.id AND p."userId" = ${user}),
    NOT EXISTS (SELECT 1 FROM "Exposure" e WHERE e."taskId" = t.id AND e."userId" = ${user}))`;
}

export function skippedBy(user: Sql): Sql {
  return sql`EXISTS (SELECT 1 FROM "Pass" p WHERE p."taskId" = t.id AND p."userId" = ${user} AND p.status = 'skipped')`;
}

/** Someone is writing the subgoals of the task's goal, on another of its runs. */
export const waitsForSubgoals = sql`CASE WHEN (SELECT frozen FROM "GoalVersion" WHERE id = t."goalVersionId") THEN false
  ELSE t."goalVersionId" IN (
    SELECT (SELECT "goalVersionId" FROM "Task" WHERE id = p."taskId") FROM "Pass" p
    WHERE p."dueAt" IS NOT NULL AND p.status = ANY(${BLIND_STATUSES})) END`;

/** The person's own exercises that they have yet to submit: their hidden checks, or the others. */
export function unsubmittedCopy(projectId: string, userId: string, hidden: boolean): Sql {
  return sql`t.id = ANY(ARRAY(
    SELECT "taskId" FROM "Exercise"
    WHERE "projectId" = ${projectId} AND "userId" = ${userId} AND "submittedAt" IS NULL AND (kind = 'check') = ${hidden}))`;
}
