import { transaction } from "../db/client";
import { giveWay } from "../jobs/give-way";
import { inProject } from "../workflow/queue-sql";

/** A page of long runs has fewer tasks. */
const STEPS_A_TASK = 25;

/** The project's tasks after the number `after`, in pages small enough that no save waits long for one. */
export async function* taskPages(
  projectId: string,
  size: number,
  after = 0,
): AsyncGenerator<{ ids: string[]; last: number }> {
  for (;;) {
    const tasks = await transaction(async (tx) => {
      // With no statistics, as just after an import, the planner would sort the whole project for each page.
      await tx.$executeRaw`SET LOCAL enable_sort = off`;
      return tx.$queryRaw<{ id: string; seq: number; steps: number }[]>`
        SELECT id, seq, (SELECT "stepCount" FROM "Trajectory" WHERE id = t."trajectoryId") AS steps
        FROM "Task" t WHERE ${inProject(projectId)} AND seq > ${after} ORDER BY seq LIMIT ${size}`;
    });
    let total = 0;
    const page = tasks.filter(({ steps }, index) => (total += steps) <= size * STEPS_A_TASK || index === 0);
    const last = page.at(-1);
    if (!last) return;
    after = last.seq;
    yield { ids: page.map(({ id }) => id), last: after };
    await giveWay();
  }
}
