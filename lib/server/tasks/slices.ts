import { setImmediate } from "node:timers/promises";
import { db, type Sql, sql } from "../db/client";

const SLICE = 2500;

/**
 * Conditions on a task `t` that cover those `within`, a few thousand at a time in the order of import. The embedded database
 * runs one query at a time, so a filter over a whole large project would hold up every save.
 */
export async function* slicesOf(within: Sql, after = 0): AsyncGenerator<Sql> {
  for (let start: number | null = after; start !== null;) {
    const [last]: { seq: number }[] = await db().$queryRaw`
      SELECT t.seq FROM "Task" t WHERE ${within} AND t.seq > ${start} ORDER BY t.seq OFFSET ${SLICE - 1} LIMIT 1`;
    const end = last?.seq ?? null;
    yield sql`${within} AND t.seq > ${start} AND t.seq <= ${end ?? 2 ** 31 - 1}`;
    start = end;
    // It also answers without returning to the event loop, where the saves wait.
    await setImmediate();
  }
}
