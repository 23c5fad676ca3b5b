import { setImmediate } from "node:timers/promises";
import { db } from "../db/client";

const PAGE_TASKS = 200;
const PAGE_STEPS = 5000;

/** The project's tasks after the number `after`, in pages small enough that no save waits long for one. */
export async function* taskPages(
  projectId: string,
  after = 0,
): AsyncGenerator<{ ids: string[]; last: number }> {
  for (;;) {
    const tasks = await db().$queryRaw<{ id: string; seq: number; steps: number }[]>`
      SELECT id, seq, (SELECT "stepCount" FROM "Trajectory" WHERE id = t."trajectoryId") AS steps
      FROM "Task" t WHERE "projectId" = ${projectId} AND seq > ${after} ORDER BY seq LIMIT ${PAGE_TASKS}`;
    let total = 0;
    const page = tasks.filter(({ steps }, index) => (total += steps) <= PAGE_STEPS || index === 0);
    const last = page.at(-1);
    if (!last) return;
    after = last.seq;
    yield { ids: page.map(({ id }) => id), last: after };
    // The embedded database answers without returning to the event loop.
    await setImmediate();
  }
}
