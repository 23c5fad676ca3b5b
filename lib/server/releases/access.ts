import { requireRole } from "../auth/access";
import type { Actor } from "../auth/actor";
import type { Db } from "../db/client";
import type { Release } from "../db/generated/client";
import { conflict, notFound, Problem } from "../http/problem";
import { showMany, withheldTaskIds } from "../visibility/rule";

export type FoundRelease = Release & { project: { slug: string } };

export const blindToRelease = (): Problem =>
  new Problem(
    403,
    "blind",
    "You hold an open blind pass on a task, or its goal, that this release may include. Submit or skip it first.",
  );

/**
 * The releases that the actor is blind to. One made with a filter counts for every task that had gold
 * by then, member or not, or a refusal would say whether the task's labels match the filter.
 */
export async function withheldReleaseIds(tx: Db, actor: Actor, projectId: string): Promise<string[]> {
  const blind = await withheldTaskIds(tx, actor, projectId);
  if (blind.length === 0) return [];
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT l.id FROM "Release" l WHERE l."projectId" = ${projectId} AND (
      EXISTS (SELECT 1 FROM "ReleaseTask" WHERE "releaseId" = l.id AND "taskId" = ANY(${blind}::text[]))
      OR (l.options->'filter' <> '{}' AND EXISTS (
        SELECT 1 FROM "Revision"
        WHERE "taskId" = ANY(${blind}::text[]) AND "passId" IS NULL AND "createdAt" <= l."createdAt")))`;
  return rows.map(({ id }) => id);
}

export async function findRelease(tx: Db, actor: Actor, id: string): Promise<FoundRelease> {
  const row = await tx.release.findUnique({
    where: { id },
    include: { project: { select: { slug: true } } },
  });
  if (!row) throw notFound("release");
  requireRole(actor, row.projectId, "lead", "release");
  return row;
}

export async function visibleRelease(tx: Db, actor: Actor, id: string): Promise<FoundRelease> {
  const row = await findRelease(tx, actor, id);
  if ((await withheldReleaseIds(tx, actor, row.projectId)).includes(id)) throw blindToRelease();
  return row;
}

export async function readyRelease(tx: Db, actor: Actor, id: string): Promise<FoundRelease> {
  const row = await visibleRelease(tx, actor, id);
  if (row.status === "ready") return row;
  const why = row.status === "failed" ? "failed, and has no files" : "is still being written";
  throw conflict(`The release "${row.name}" ${why}.`, "wrong-state");
}

/** Records that the actor has seen these tasks' labels. The refusal undoes that with its transaction. */
export async function showAll(tx: Db, actor: Actor, projectId: string, taskIds: string[]): Promise<void> {
  if ((await showMany(tx, actor, projectId, taskIds)).length < taskIds.length) throw blindToRelease();
}
