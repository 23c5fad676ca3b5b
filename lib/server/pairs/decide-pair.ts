import { requireRole } from "../auth/access";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { notFound } from "../http/problem";
import { blindProblem, isWithheld } from "../visibility/rule";

/** It does not ask whether the pair fits the gold, as a refusal would give the label away. */
export const decidePair: Handler<"PATCH /pairs/{id}"> = async (actor, { id, status }) => {
  const pair = await db().pair.findUnique({ where: { id }, select: { projectId: true, taskId: true } });
  if (!pair) throw notFound("pair");
  const { projectId, taskId } = pair;
  requireRole(actor, projectId, "lead", "pair");
  if (await isWithheld(db(), actor, { id: taskId, projectId })) throw blindProblem();
  await db().pair.updateMany({
    where: { id },
    data: { status, deciderId: status === "proposed" ? null : actor.id },
  });
};
