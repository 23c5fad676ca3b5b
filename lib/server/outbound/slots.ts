import { randomInt, randomUUID } from "node:crypto";
import { db, sql } from "../db/client";
import { heartbeatMs, repeat, silentSince } from "../jobs/heartbeat";

const POLL_MS = 500;

const TABLES = {
  model: { endpoints: sql`"ModelEndpoint"`, slots: sql`"ModelSlot"` },
  environment: { endpoints: sql`"Environment"`, slots: sql`"EnvironmentSlot"` },
};

export interface SlotRequest {
  of: keyof typeof TABLES;
  id: string;
  /** A person is waiting, so it takes the next free slot before any job's call, on any worker. */
  urgent?: boolean;
  /** What to throw if the endpoint is gone. */
  removed(): Error;
}

/** This process's waiting calls, oldest first, so that a long run does not keep the slots to itself. */
const waiting = new Set<SlotRequest & { wake: () => void }>();

function untilFreed(request: SlotRequest): Promise<void> {
  return new Promise((resolve) => {
    const waiter = { ...request, wake: (): void => (waiting.delete(waiter), clearTimeout(timer), resolve()) };
    const timer = setTimeout(waiter.wake, POLL_MS);
    waiting.add(waiter);
  });
}

function wakeNext(id: string): void {
  const own = [...waiting].filter((waiter) => waiter.id === id);
  (own.find(({ urgent }) => urgent) ?? own[0])?.wake();
}

/** An urgent call that finds no slot leaves a row numbered `place`, below 0, which holds the others back. */
async function take(request: SlotRequest, holder: string, place: number): Promise<"taken" | "full" | "lost"> {
  const { id, urgent = false } = request;
  const { endpoints, slots } = TABLES[request.of];
  const silent = silentSince().toISOString();
  const [row] = await db().$queryRaw<{ free: boolean; taken: boolean }[]>`
    WITH endpoint AS (SELECT concurrency FROM ${endpoints} WHERE id = ${id} FOR KEY SHARE),
    live AS (SELECT number FROM ${slots} WHERE "endpointId" = ${id} AND "heartbeatAt" >= ${silent}::timestamptz),
    free AS (
      SELECT n FROM endpoint, generate_series(1, concurrency) n
      WHERE NOT EXISTS (SELECT FROM live WHERE number = n OR (number < 0 AND NOT ${urgent}::boolean))
      ORDER BY random() LIMIT 1
    ), wanted AS (
      SELECT n FROM free UNION ALL
      SELECT ${place}::int FROM endpoint WHERE ${urgent}::boolean AND NOT EXISTS (SELECT FROM free)
    ), taken AS (
      INSERT INTO ${slots} AS slot ("endpointId", number, holder, "heartbeatAt")
      SELECT ${id}, n, ${holder}, ${new Date().toISOString()}::timestamptz FROM wanted
      ON CONFLICT ("endpointId", number) DO UPDATE SET holder = excluded.holder, "heartbeatAt" = excluded."heartbeatAt"
        WHERE slot."heartbeatAt" < ${silent}::timestamptz
      RETURNING number
    ), served AS (
      DELETE FROM ${slots} WHERE "endpointId" = ${id} AND number < 0
        AND (holder = ${holder} OR "heartbeatAt" < ${silent}::timestamptz) AND EXISTS (SELECT FROM taken WHERE number > 0)
    )
    SELECT EXISTS (SELECT FROM free) AS free, EXISTS (SELECT FROM taken WHERE number > 0) AS taken FROM endpoint`;
  if (!row) throw request.removed();
  return row.taken ? "taken" : row.free ? "lost" : "full";
}

/** Runs `work` as one of the calls that the endpoint allows at once. A dead worker's slots fall free by silence. */
export async function withSlot<T>(
  request: SlotRequest,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T> {
  const holder = randomUUID();
  const place = -randomInt(1, 2 ** 31);
  const { slots } = TABLES[request.of];
  const own = sql`"endpointId" = ${request.id} AND holder = ${holder}`;
  const stopBeating = repeat(
    heartbeatMs(),
    () =>
      db()
        .$executeRaw`UPDATE ${slots} SET "heartbeatAt" = ${new Date().toISOString()}::timestamptz WHERE ${own}`,
  );
  try {
    for (;;) {
      signal.throwIfAborted();
      const result = await take(request, holder, place);
      if (result === "taken") return await work();
      if (result === "full") await untilFreed(request);
    }
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    stopBeating();
    // A reply that was paid for is worth more than a slot, which falls free anyway.
    await db().$executeRaw`DELETE FROM ${slots} WHERE ${own}`.catch(() => {});
    wakeNext(request.id);
  }
}
