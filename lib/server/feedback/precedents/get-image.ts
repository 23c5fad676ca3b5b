import { requireRole } from "../../auth/access";
import { db } from "../../db/client";
import type { Handler } from "../../http/handler";
import { notFound } from "../../http/problem";
import { sendImage } from "../../trajectories/get-image";
import { imagesOf } from "./snapshot";
import { precedentTables, visibleTo } from "./visible";

export const getPrecedentImage: Handler<"GET /precedents/{id}/images/{hash}"> = async (
  actor,
  { id, hash },
) => {
  const precedent = await db().precedent.findUnique({
    where: { id },
    select: { projectId: true, body: true },
  });
  if (!precedent) throw notFound("image");
  requireRole(actor, precedent.projectId, "member", "image");
  const [task] = await db().$queryRaw<{ trajectoryId: string }[]>`
    SELECT t."trajectoryId" FROM ${precedentTables} WHERE c.id = ${id} AND ${visibleTo(actor, precedent.projectId)}`;
  // The run's other images are no part of the precedent.
  if (!task || !precedent.body.includes(imagesOf(id) + hash)) throw notFound("image");
  return sendImage(task.trajectoryId, hash);
};
