import { requireRole } from "../auth/access";
import { db, sql, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import { releaseForks } from "../forks/images";
import type { Handler } from "../http/handler";
import { conflict, notFound } from "../http/problem";
import { giveWay } from "../jobs/give-way";

const BATCH = 2000;

export const deletePredictions: Handler<"DELETE /predictions/{id}"> = async (actor, { id }) => {
  const signal = await db().signal.findUnique({ where: { id } });
  if (!signal) throw notFound("signal");
  const { projectId, name, kind } = signal;
  requireRole(actor, projectId, "lead", "signal");
  if (kind === "labels") throw conflict("These labels came with an import, and go only if that is undone.");
  if (await db().judgeRun.count({ where: { status: "running", version: { signalId: id } } }))
    throw conflict("Its judge is running. Stop the run first.");
  if (kind === "replay") await releaseForks(id);

  // In batches first, as one cascade over a large signal would hold up every save.
  for (const table of [sql`"Rollout"`, sql`"SignalSample"`, sql`"SignalRecord"`]) {
    const removeSome = (): Promise<number> => db().$executeRaw`
      DELETE FROM ${table} WHERE ctid = ANY(ARRAY(SELECT ctid FROM ${table} WHERE "signalId" = ${id} LIMIT ${BATCH}))`;
    while ((await removeSome()) === BATCH) await giveWay();
  }
  await transaction(async (tx) => {
    const { count } = await tx.signal.deleteMany({ where: { id } });
    if (count > 0)
      await recordEvent(tx, { type: "signal.deleted", actorId: actor.id, projectId, data: { name } });
  });
};
