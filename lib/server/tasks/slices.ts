import { db, type Sql, sql } from "../db/client";
import { giveWay } from "../jobs/give-way";

const SLICE = 2500;

/**
 * Conditions on a task `t` that cover those `within`, a few thousand at a time in the order of import.
 * The embedded database runs one query at a time, so a filter over a whole large project would hold up every save.
 */
export async function* slicesOf(within: Sql, after = 0, size = SLICE): AsyncGenerator<Sql> {
  for (let end = after; ;) {
    const [first] = await db().$queryRaw<{ seq: number }[]>`
      SELECT t.seq FROM "Task" t WHERE ${within} AND t.seq > ${end} ORDER BY t.seq LIMIT 1`;
    if (!first) return;
    end = first.seq + size - 1;
    yield sql`${within} AND t.seq BETWEEN ${first.seq} AND ${end}`;
    await giveWay();
  }
}
