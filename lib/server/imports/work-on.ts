import { db } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { runtime } from "../runtime/current";
import { findImport, type ImportRow } from "./record";
import { removeUpload, uploadKey } from "./upload";

export const HEARTBEAT_MS = 10_000;
const WATCH_MS = 500;
const MAX_ATTEMPTS = 3;

interface Work {
  /** Holds for as long as this worker should carry on. */
  mine: Prisma.ImportWhereInput;
  /** The status that lets the next worker try again. */
  retryAs: string;
  read(file: string, signal: AbortSignal): Promise<void>;
  giveUp(): Promise<void>;
}

/** Reads a claimed import's upload, with a heartbeat, and stops the reading once it is no longer wanted. */
export async function workOn(
  { id, attempts }: ImportRow,
  { mine, retryAs, read, giveUp }: Work,
): Promise<void> {
  const { blobs, log } = runtime();
  const where = { id, ...mine };
  const stop = new AbortController();
  const every = (ms: number, task: () => Promise<unknown>): NodeJS.Timeout =>
    setInterval(() => task().catch((err) => log.warn({ err }, "a heartbeat failed")), ms);
  const timers = [
    every(HEARTBEAT_MS, async () => db().import.updateMany({ where, data: { heartbeatAt: new Date() } })),
    every(WATCH_MS, async () => (await db().import.count({ where })) === 0 && stop.abort()),
  ];
  try {
    if (attempts > MAX_ATTEMPTS || !(await blobs.has(uploadKey(id)))) {
      log.error({ importId: id, attempts }, "an import kept stopping, or its upload is gone");
      await giveUp();
    } else await blobs.withFile(uploadKey(id), (file) => read(file, stop.signal));
  } catch (error) {
    if (
      !stop.signal.aborted &&
      (await db().import.updateMany({ where, data: { status: retryAs } })).count > 0
    )
      throw error;
  } finally {
    timers.forEach(clearInterval);
  }
  if ((await findImport(db(), id))?.finishedAt !== null) await removeUpload(id);
}
