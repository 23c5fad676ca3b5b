import { randomInt } from "node:crypto";
import { drawAudits } from "@/lib/domain/workflow/audit-draw";
import { requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, lockName, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Input, Output } from "../http/handler";
import { conflict } from "../http/problem";
import type { Task } from "./load-task";

async function lockPool(tx: Db, projectId: string, approverId: string | null): Promise<string[]> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Task"
    WHERE "projectId" = ${projectId} AND state = 'approved' AND "auditPool" IS NOT NULL
      AND (${approverId}::text IS NULL OR "auditPool" = ${approverId})
    ORDER BY "stateSince" FOR NO KEY UPDATE`;
  return rows.map(({ id }) => id);
}

async function draw(
  tx: Db,
  projectId: string,
  pool: string[],
  oneIn: number,
  actorId: string | null,
): Promise<number> {
  const drawn = drawAudits(pool, oneIn, (count) => randomInt(count));
  await tx.$executeRaw`
    UPDATE "Task" SET "auditPool" = NULL, audit = CASE WHEN id = ANY(${drawn}) THEN 'waiting' END WHERE id = ANY(${pool})`;
  await recordEvent(tx, { type: "audit-draw", actorId, projectId, data: { pool, drawn } });
  for (const taskId of drawn) {
    await recordEvent(tx, {
      type: "audit-drawn",
      actorId,
      projectId,
      taskId,
      data: { drawn: drawn.length, of: pool.length },
    });
  }
  return drawn.length;
}

/** Counts an approval toward its approver's next draw, and draws once there are enough. */
export async function enterAuditPool(tx: Db, task: Task, approverId: string): Promise<void> {
  const { auditOneIn } = task.project.settings;
  if (task.project.workflow === "single" || auditOneIn === 0 || task.flow.audit !== null) return;
  await lockName(tx, `audit:${task.projectId}:${approverId}`);
  await tx.task.updateMany({ where: { id: task.id }, data: { auditPool: approverId } });
  const pool = await lockPool(tx, task.projectId, approverId);
  if (pool.length >= auditOneIn) await draw(tx, task.projectId, pool.slice(0, auditOneIn), auditOneIn, null);
}

type Route = "POST /projects/{slug}/audit-draws";

export function drawFromRemainder(actor: Actor, { slug }: Input<Route>): Promise<Output<Route>> {
  return transaction(async (tx) => {
    const { id, settings } = await requireProject(tx, actor, slug, "lead");
    if (settings.auditOneIn === 0) throw conflict("Audits are turned off in this project's settings.");
    const pool = await lockPool(tx, id, null);
    return {
      pool: pool.length,
      drawn: pool.length && (await draw(tx, id, pool, settings.auditOneIn, actor.id)),
    };
  });
}
