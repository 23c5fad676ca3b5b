import type { PassRole } from "@/lib/domain/project/roles";
import type { ExerciseKind, TrustedUse } from "@/lib/domain/training/kinds";
import { park } from "@/lib/domain/workflow/lead-moves";
import { type Db, type Sql, sql } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { lockTask } from "../workflow/load-task";
import { move } from "../workflow/move";

/** A task as a copy is made of it. */
export interface Source {
  id: string;
  trajectoryId: string;
  goalVersionId: string;
  rubricId: string;
  goldId: string | null;
}

export const sourceColumns = sql`t.id, t."trajectoryId", t."goalVersionId", t."rubricId", t."goldId"`;

/** The `user` has neither worked on the task `t`, nor seen its labels, nor had a copy of it. */
export const newTo = (user: Sql): Sql => sql`
  NOT EXISTS (SELECT 1 FROM "Pass" p WHERE p."taskId" = t.id AND p."userId" = ${user} AND p.status <> 'lapsed')
  AND NOT EXISTS (SELECT 1 FROM "Exposure" x WHERE x."taskId" = t.id AND x."userId" = ${user})
  AND NOT EXISTS (SELECT 1 FROM "Exercise" e WHERE e."sourceId" = t.id AND e."userId" = ${user})`;

/** FROM and WHERE for the trusted tasks `t` that the `user` could be given. An auditor is kept free for an audit that may come. */
export const trustedFor = (projectId: string, user: Sql, use: TrustedUse): Sql => sql`
  FROM "TrustedTask" u JOIN "Task" t ON t.id = u."taskId"
  WHERE u."projectId" = ${projectId} AND u.use = ${use} AND t.state = 'approved' AND ${newTo(user)}
    AND (SELECT frozen FROM "GoalVersion" WHERE id = t."goalVersionId")
    AND NOT ((t.audit IS NOT DISTINCT FROM 'waiting' OR t."auditPool" IS NOT NULL) AND EXISTS (
      SELECT 1 FROM "Member" a WHERE a."projectId" = ${projectId} AND a."userId" = ${user} AND 'auditor' = ANY(a.roles)))`;

interface NewCopy {
  projectId: string;
  userId: string;
  kind: ExerciseKind;
  role: PassRole;
  pilotId?: string;
}

/** Makes the person's own copy, waiting for them in that role, and returns its id. */
export async function makeCopy(tx: Db, source: Source, { role, ...exercise }: NewCopy): Promise<string> {
  const { id: sourceId, goldId, trajectoryId, goalVersionId, rubricId } = source;
  const { projectId, userId, kind } = exercise;
  const state = role === "reviewer" ? "awaiting_review" : "queued";
  const { id } = await tx.task.create({
    data: { projectId, trajectoryId, goalVersionId, rubricId, state, onlyFor: userId },
    select: { id: true },
  });
  await tx.exercise.createMany({ data: { ...exercise, taskId: id, sourceId, keyId: goldId } });
  // They may be shown its gold, and would know the run again.
  if (kind !== "pilot")
    await tx.exposure.createMany({ data: { taskId: sourceId, userId }, skipDuplicates: true });
  return id;
}

/** Takes back the exercises that match and have not been submitted. */
export async function withdrawCopies(tx: Db, where: Prisma.ExerciseWhereInput): Promise<void> {
  const open = await tx.exercise.findMany({
    where: { ...where, submittedAt: null, task: { state: { in: ["queued", "annotating"] } } },
    select: { taskId: true },
    orderBy: { taskId: "asc" },
  });
  for (const { taskId } of open) {
    const task = await lockTask(tx, taskId);
    if (task.flow.state !== "archived")
      await move(tx, task, { type: "archived", actorId: null }, (flow) => park(flow, "archived"));
  }
}
