import type { Split } from "@/lib/domain/releases/splits";
import type { Db } from "../db/client";

export interface Member {
  taskId: string;
  revisionId: string;
  split: Split;
  goalId: string;
  steps: number;
}

/** In the order of import. */
export function membersOf(tx: Db, releaseId: string): Promise<Member[]> {
  return tx.$queryRaw<Member[]>`
    SELECT m."taskId", m."revisionId", m.split, v."goalId", j."stepCount" AS steps
    FROM "ReleaseTask" m JOIN "Revision" r ON r.id = m."revisionId" JOIN "GoalVersion" v ON v.id = r."goalVersionId"
    JOIN "Task" t ON t.id = m."taskId" JOIN "Trajectory" j ON j.id = t."trajectoryId"
    WHERE m."releaseId" = ${releaseId} ORDER BY t.seq`;
}

const PAGE_TASKS = 100;
const PAGE_STEPS = 2000;

/** Pages whose cells are small enough to read at once. */
export function* pagesOf<Task extends { steps: number }>(tasks: Task[]): Generator<Task[]> {
  let page: Task[] = [];
  let steps = 0;
  for (const task of tasks) {
    page.push(task);
    if ((steps += task.steps) < PAGE_STEPS && page.length < PAGE_TASKS) continue;
    yield page;
    [page, steps] = [[], 0];
  }
  if (page.length > 0) yield page;
}
