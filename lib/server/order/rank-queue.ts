import { chunksOf } from "@/lib/domain/chunks";
import { firstUnstarted, type Rankable, rankTasks } from "@/lib/domain/signals/queue-order";
import { db, transaction } from "../db/client";
import type { QueueOrder } from "../db/generated/client";
import { giveWay } from "../jobs/give-way";
import { runtime } from "../runtime/current";
import { taskPages } from "../signals/task-pages";
import { drawOf, unstarted } from "./draws";
import { type KeyedRun, readKeys } from "./read-keys";

/** Tasks a statement. Saves wait for one on the embedded database. */
const PAGE = 200;

interface Waiting extends Rankable {
  id: string;
  unstarted: boolean;
}

/** A task with no rank given loses its own. False, with nothing written, if a lead has saved the order again. */
async function writeRanks(order: QueueOrder, ids: string[], ranks: number[]): Promise<boolean> {
  runtime().stopping.throwIfAborted();
  return transaction(async (tx) => {
    const current = await tx.$queryRaw<unknown[]>`
      SELECT 1 FROM "QueueOrder" WHERE "projectId" = ${order.projectId} AND version = ${order.version} FOR SHARE`;
    if (current.length === 0) return false;
    // With no statistics, as just after an import, the planner would scan the table for each page.
    await tx.$executeRaw`SET LOCAL enable_seqscan = off`;
    await tx.$executeRaw`
      UPDATE "Task" t SET rank = (${ranks}::float8[])[array_position(${ids}::text[], t.id)]
      WHERE t.id = ANY(ARRAY(SELECT id FROM "Task" WHERE id = ANY(${ids}::text[]) ORDER BY id FOR NO KEY UPDATE))`;
    return true;
  });
}

async function readWaiting(order: QueueOrder, ids: string[]): Promise<Waiting[]> {
  const rows = await db().$queryRaw<(Omit<Waiting, "key"> & KeyedRun)[]>`
    SELECT t.id, t."trajectoryId", ${drawOf(order.salt)} AS draw, ${unstarted} AS unstarted,
      (SELECT "stepCount" FROM "Trajectory" WHERE id = t."trajectoryId") AS steps
    FROM unnest(${ids}::text[]) wanted, LATERAL (SELECT * FROM "Task" WHERE id = wanted OFFSET 0) t
    WHERE t.state <> 'approved'`;
  const keys = await readKeys(order, rows);
  return rows.map(({ id, draw, unstarted }, at) => ({ id, draw, unstarted, key: keys[at] ?? null }));
}

/** Ranks the whole queue after a save. After that it ranks each later import by itself, which spreads it through the rest. */
export async function rankQueue(projectId: string): Promise<void> {
  const order = await db().queueOrder.findUnique({ where: { projectId } });
  if (!order || (order.by === "import" && order.through !== null)) return;
  const tasks: Waiting[] = [];
  let through = order.through ?? 0;
  for await (const { ids, last } of taskPages(projectId, PAGE, through)) {
    runtime().stopping.throwIfAborted();
    through = last;
    if (order.by !== "import") tasks.push(...(await readWaiting(order, ids)));
    else if (!(await writeRanks(order, ids, []))) return;
  }

  const share = order.percent / 100;
  const first = order.through === null ? firstUnstarted(tasks, share) : order.floor;
  const floor = first < share ? first : 0;
  // The head of the queue first, so that work follows the new order long before a large project is done.
  const ranked = rankTasks(tasks, share, floor).sort(([, a], [, b]) => a - b);
  for (const page of chunksOf(ranked, PAGE)) {
    const ids = page.map(([{ id }]) => id);
    const ranks = page.map(([, rank]) => rank);
    if (!(await writeRanks(order, ids, ranks))) return;
    await giveWay();
  }

  const ordered = tasks.filter(({ draw }) => draw >= share);
  const covered = ordered.filter(({ key }) => key !== null).length;
  await db().queueOrder.updateMany({
    where: { projectId, version: order.version, through: order.through },
    data: {
      through,
      floor,
      covered: { increment: covered },
      uncovered: { increment: ordered.length - covered },
    },
  });
}
