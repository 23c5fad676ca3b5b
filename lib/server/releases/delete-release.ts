import { transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { conflict } from "../http/problem";
import { runtime } from "../runtime/current";
import { findRelease } from "./access";
import { attemptFolder, summaryOf } from "./record";

export const deleteRelease: Handler<"DELETE /releases/{id}"> = async (actor, { id }) => {
  const release = await transaction(async (tx) => {
    const row = await findRelease(tx, actor, id);
    const { count } = await tx.release.deleteMany({ where: { id, status: "failed" } });
    if (count === 0) throw conflict("Only a release that failed can be deleted.", "wrong-state");
    const data = { releaseId: id, name: row.name };
    await recordEvent(tx, { type: "release-deleted", actorId: actor.id, projectId: row.projectId, data });
    return row;
  });
  await runtime().blobs.removeFolder(attemptFolder(id, summaryOf(release).attempts));
};
