import type { Db } from "../../db/client";
import type { Task } from "../../workflow/load-task";
import type { Findings } from "./findings";

/** Brings the index up to date with the task's gold. Returns who has an answer overturned that they do not know of. */
export async function indexPasses(tx: Db, task: Task, { passes }: Findings): Promise<string[]> {
  const known = await tx.overturn.findMany({
    where: { passId: { in: task.flow.passes.map(({ id }) => id) } },
  });
  const surprised: string[] = [];
  for (const { pass, overturned } of passes) {
    const where = { passId: pass.id };
    const before = known.find(({ passId }) => passId === pass.id);
    const paths = overturned.flatMap(({ path, followers }) => [path, ...followers]);
    const old = new Set(before?.paths);
    const fresh = overturned.filter(({ path }) => !old.has(path));

    if (fresh.length === 0 && paths.length > 0) {
      await tx.overturn.updateMany({ where, data: { paths } });
      continue;
    }
    // Made anew, so that it comes first and unread.
    if (before) await tx.overturn.deleteMany({ where });
    if (paths.length > 0)
      await tx.overturn.createMany({
        data: { ...where, projectId: task.projectId, userId: pass.userId, paths },
      });
    if (fresh.some(({ reworked, rejected }) => !reworked && !rejected)) surprised.push(pass.userId);
  }
  return surprised;
}
