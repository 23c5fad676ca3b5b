import type { PassSummary } from "@/lib/contracts/passes";
import type { PassRole } from "@/lib/domain/project/roles";
import type { Actor } from "../auth/actor";
import { db, sql } from "../db/client";
import { loadOwnPass, summarize } from "../passes/own-pass";
import { reassignTask } from "../tasks/lead-actions";
import { eligible, skippedBy, waitsFor } from "../workflow/queue-sql";

/** Has the lead give a waiting task to a demo account. Answers with the id of the pass. */
export async function assign(lead: Actor, standIn: Actor, taskId: string): Promise<string> {
  await reassignTask(lead, { id: taskId, userId: standIn.id });
  return (await db().pass.findUniqueOrThrow({ where: { taskId_userId: { taskId, userId: standIn.id } } })).id;
}

/** Of the role's work, the task that moved last, so that one person can follow a task from role to role. */
export async function followLatestTask(
  lead: Actor,
  standIn: Actor,
  projectId: string,
  role: PassRole,
): Promise<PassSummary | null> {
  const user = sql`${standIn.id}`;
  const handedOn =
    role === "annotator"
      ? sql`false`
      : sql`${waitsFor(role)} AND ${eligible(user, role)} AND NOT ${skippedBy(user)}`;
  const [latest] = await db().$queryRaw<{ taskId: string; passId: string | null }[]>`
    SELECT t.id AS "taskId", held.id AS "passId" FROM "Task" t
    LEFT JOIN "Pass" held ON held."taskId" = t.id AND held."userId" = ${standIn.id}
      AND held.status IN ('open', 'rework', 'comparing')
    WHERE t."projectId" = ${projectId} AND (held.id IS NOT NULL OR (${handedOn}))
    ORDER BY t."stateSince" DESC LIMIT 1`;
  if (!latest) return null;
  const passId = latest.passId ?? (await assign(lead, standIn, latest.taskId));
  return summarize(await loadOwnPass(db(), standIn, passId));
}
