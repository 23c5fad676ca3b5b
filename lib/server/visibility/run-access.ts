import { BLIND_STATUSES } from "@/lib/domain/workflow/states";
import { isLead, requireRole } from "../auth/access";
import type { Actor } from "../auth/actor";
import type { Db } from "../db/client";
import { forbidden, notFound } from "../http/problem";
import { type ExerciseKind, openKind } from "@/lib/domain/training/kinds";
import { hasPiloted } from "../workflow/piloted";

interface Row {
  projectId: string;
  trajectoryId: string;
  /** The role of the actor's pass on the task, if it has revealed the steps. */
  revealedAs: string | null;
  judgingGoal: boolean;
  exercise: ExerciseKind | null;
}

/** Steps and screenshots are for a lead and for whoever has a pass on the task, and for nobody who has yet to judge its goal. */
export async function requireRunAccess(
  tx: Db,
  actor: Actor,
  taskId: string,
): Promise<{ trajectoryId: string }> {
  const [row] = await tx.$queryRaw<Row[]>`
    SELECT t."projectId", t."trajectoryId", (SELECT kind FROM "Exercise" WHERE "taskId" = t.id) AS exercise,
      (SELECT role FROM "Pass" WHERE "taskId" = t.id AND "userId" = ${actor.id} AND revealed) AS "revealedAs",
      EXISTS (
        SELECT 1 FROM "Pass" p JOIN "Task" s ON s.id = p."taskId"
        WHERE p."userId" = ${actor.id} AND p.status = ANY(${BLIND_STATUSES}) AND NOT p.revealed
          AND s."goalVersionId" = t."goalVersionId") AS "judgingGoal"
    FROM "Task" t WHERE t.id = ${taskId}`;
  if (!row) throw notFound("task");
  requireRole(actor, row.projectId, "member", "task");
  if (actor.roles[row.projectId]?.some((role) => role === row.revealedAs)) return row;
  if (row.revealedAs && (openKind(row.exercise) || (await hasPiloted(tx, actor.id, taskId)))) return row;
  if (row.judgingGoal) throw forbidden("Judge the goal and reveal the steps first.");
  if (!isLead(actor, row.projectId))
    throw forbidden("Only a lead, or someone with a pass on this task, can see its steps.");
  return row;
}
