import { randomUUID } from "node:crypto";
import { runtime } from "../runtime/current";
import { outageOf } from "../runtime/outage";
import { heartbeatMs, repeat, silentSince } from "./heartbeat";
import { enqueue, type Job } from "./job";

/** After this the work goes to the back of the queue, so that a long one does not keep the others waiting. */
const TURN_MS = 5 * 60_000;

interface Where {
  id?: string;
  status?: string;
  holder?: string | null;
  heartbeatAt?: { lt: Date };
}

/** A table whose rows are long work that can be paused. */
interface Table {
  updateMany(args: {
    where: Where & { OR?: Where[] };
    data: { status?: string; reason?: string; holder?: string | null; heartbeatAt?: Date };
  }): Promise<{ count: number }>;
  findMany(args: { where: Where; select: { id: true } }): Promise<{ id: string }[]>;
}

export interface Turn {
  /** Matches the row only while this worker may write to it. */
  held: { id: string; holder: string };
  /** Fires when the row is lost or the process stops. */
  signal: AbortSignal;
  endsAt: number;
  /** Says that the row was cancelled, deleted or taken over. */
  lose(): void;
  pause(reason: string): Promise<void>;
}

interface LongWork {
  name: string;
  table(): Table;
  work(turn: Turn): Promise<void>;
}

/** Works on the row unless another worker does. True if it needs another turn. */
async function takeTurn({ name, table, work }: LongWork, id: string): Promise<boolean> {
  const { stopping, log } = runtime();
  stopping.throwIfAborted();
  const held = { id, holder: randomUUID() };
  const { count } = await table().updateMany({
    where: { id, status: "running", OR: [{ holder: null }, { heartbeatAt: { lt: silentSince() } }] },
    data: { holder: held.holder, heartbeatAt: new Date() },
  });
  if (count === 0) return false;

  const lost = new AbortController();
  const stopBeating = repeat(heartbeatMs(), async () => {
    const beat = await table().updateMany({ where: held, data: { heartbeatAt: new Date() } });
    if (beat.count === 0) lost.abort();
  });
  async function pause(reason: string): Promise<void> {
    await table().updateMany({ where: { ...held, status: "running" }, data: { status: "paused", reason } });
  }
  try {
    const signal = AbortSignal.any([lost.signal, stopping]);
    await work({ held, signal, endsAt: Date.now() + TURN_MS, lose: () => lost.abort(), pause });
  } catch (err) {
    if (outageOf(err)) throw err;
    if (!lost.signal.aborted) {
      log.error({ job: name, err }, "long work failed");
      await pause("Something went wrong in Goldstep. The server's log says what.");
    }
  } finally {
    stopBeating();
    await table().updateMany({ where: held, data: { holder: null } });
  }
  const where = { id, status: "running", holder: null };
  return (await table().findMany({ where, select: { id: true } })).length > 0;
}

/** A job that works on one row at a time, in turns, and takes up the rows of workers that fell silent. */
export function inTurns(long: LongWork): Job<{ id: string }> {
  const job: Job<{ id: string }> = {
    name: long.name,
    workers: 2,
    options: { retryLimit: 10, retryDelay: 1, expireInHours: 23 },
    async recover() {
      const where = { status: "running", heartbeatAt: { lt: silentSince() } };
      for (const { id } of await long.table().findMany({ where, select: { id: true } }))
        await enqueue(job, { id });
    },
    async run({ id }) {
      if (await takeTurn(long, id)) await enqueue(job, { id });
    },
  };
  return job;
}
