import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { requireProject, requireRole } from "../../auth/access";
import type { Actor } from "../../auth/actor";
import { type Db, transaction } from "../../db/client";
import { recordEvent } from "../../events/record";
import type { Handler } from "../../http/handler";
import { conflict, notFound } from "../../http/problem";
import { notify } from "../../notices/notify";
import { showLabels } from "../../visibility/show-labels";
import { loadTeam, lockTask } from "../../workflow/load-task";
import { noticeOf } from "../notices";
import { snapshot } from "./snapshot";
import { heldFromSql } from "./visible";

async function announce(tx: Db, actor: Actor, projectId: string, taskId: string): Promise<void> {
  const [task] = await tx.$queryRaw<{ heldFrom: string | null }[]>`
    SELECT ${heldFromSql} AS "heldFrom" FROM "Task" t WHERE t.id = ${taskId}`;
  if (task?.heldFrom === "members") return;
  const readers = (await loadTeam(tx, projectId))
    .filter(({ id, roles }) => id !== actor.id && !(task?.heldFrom && roles.includes("auditor")))
    .map(({ id }) => id);
  await notify(tx, readers, noticeOf(projectId, "precedent"));
}

export const createPrecedent: Handler<"POST /projects/{slug}/precedents"> = (
  actor,
  { slug, taskId, path, title, reasoning, acknowledge },
) =>
  transaction(async (tx) => {
    const { id: projectId } = await requireProject(tx, actor, slug, "lead");
    if ((await tx.task.count({ where: { id: taskId, projectId, onlyFor: null } })) === 0)
      throw notFound("task");
    const task = await lockTask(tx, taskId);
    await showLabels(tx, actor, task, acknowledge);

    const id = randomUUID();
    const columns = await snapshot(tx, task, id, path);
    const earlier = await tx.precedent.findUnique({ where: { taskId_path: { taskId, path } } });
    if (earlier && !earlier.retiredAt && isDeepStrictEqual(earlier.value, columns.value))
      throw conflict("This answer is a precedent already. Edit that one.", "already-precedent");
    if (earlier) await tx.precedent.deleteMany({ where: { id: earlier.id } });
    await tx.precedent.createMany({
      data: { ...columns, id, projectId, taskId, userId: actor.id, path, title, reasoning },
    });
    await recordEvent(tx, { type: "precedent-made", actorId: actor.id, projectId, taskId });
    await announce(tx, actor, projectId, taskId);
    return { id };
  });

export const updatePrecedent: Handler<"PATCH /precedents/{id}"> = (
  actor,
  { id, title, reasoning, retired, follow },
) =>
  transaction(async (tx) => {
    const precedent = await tx.precedent.findUnique({ where: { id } });
    if (!precedent) throw notFound("precedent");
    requireRole(actor, precedent.projectId, "lead", "precedent");
    const task = await lockTask(tx, precedent.taskId);
    await showLabels(tx, actor, task);
    await tx.precedent.updateMany({
      where: { id },
      data: {
        title,
        reasoning,
        ...(retired !== undefined && { retiredAt: retired ? new Date() : null }),
        ...(follow && (await snapshot(tx, task, id, precedent.path))),
      },
    });
  });
