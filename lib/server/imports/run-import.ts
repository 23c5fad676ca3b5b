import { setImmediate } from "node:timers/promises";
import { db, transaction } from "../db/client";
import type { Import } from "../db/generated/client";
import { recordEvent } from "../events/record";
import { runtime } from "../runtime/current";
import { readBatches } from "./read-batches";
import { summaryOf } from "./record";
import { uploadKey } from "./upload";
import { writeBatch } from "./write-batch";

export const HEARTBEAT_MS = 10_000;
const MAX_ATTEMPTS = 3;
const GAVE_UP =
  "The server could not finish this import; its log has the cause. The runs that went in are kept, and importing again adds the rest.";

async function finish(id: string, error: string | null): Promise<void> {
  await transaction(async (tx) => {
    const [row] = await tx.import.updateManyAndReturn({
      where: { id, finishedAt: null },
      data: {
        error,
        finishedAt: new Date(),
        ...(error ? { status: "failed" } : { status: "done", progress: 1 }),
      },
    });
    if (!row) return;
    const data = { importId: id, added: summaryOf(row).added };
    await recordEvent(tx, { type: "imported", actorId: row.userId, projectId: row.projectId, data });
  });
  await runtime().blobs.remove(uploadKey(id));
}

/** False if the import was taken from this worker. */
async function importFile(row: Import, file: string): Promise<boolean> {
  for await (const batch of readBatches(row, file)) {
    if (!(await transaction((tx) => writeBatch(tx, row, batch)))) return false;
    // The embedded database works on this thread, so waiting requests get their turn only here.
    await setImmediate();
  }
  return true;
}

/** Carries a queued import on from its cursor to its end. */
export async function runImport(id: string): Promise<void> {
  const [row] = await db().import.updateManyAndReturn({
    where: { id, status: "queued" },
    data: { status: "running", heartbeatAt: new Date(), attempts: { increment: 1 } },
  });
  if (!row) return;
  const { blobs, log } = runtime();
  if (row.attempts > MAX_ATTEMPTS || !(await blobs.has(uploadKey(id)))) {
    log.error({ importId: id, attempts: row.attempts }, "an import kept stopping, or its upload is gone");
    return finish(id, GAVE_UP);
  }

  const where = { id, status: "running" };
  const beat = async (): Promise<unknown> =>
    db().import.updateMany({ where, data: { heartbeatAt: new Date() } });
  const heart = setInterval(
    () => beat().catch((err) => log.warn({ err }, "a heartbeat failed")),
    HEARTBEAT_MS,
  );
  try {
    if (await blobs.withFile(uploadKey(id), (file) => importFile(row, file))) await finish(id, null);
  } catch (error) {
    await db().import.updateMany({ where, data: { status: "queued" } });
    throw error;
  } finally {
    clearInterval(heart);
  }
}
