import type { Cells } from "@/lib/domain/cells/cell";
import type { Overturned } from "@/lib/domain/feedback/overturned";
import type { Db } from "../db/client";
import type { Task } from "../workflow/load-task";
import { givenIn, isSame } from "./given";

/** An annotator's better actions that a rejection kept out of gold, as their feedback shows them. */
export async function findRejected(tx: Db, task: Task, answers: Cells, gold: Cells): Promise<Overturned[]> {
  const missing = givenIn(task, answers).filter(({ path }) => !gold[path]);
  if (missing.length === 0) return [];
  const rejected = await tx.pair.findMany({ where: { taskId: task.id, kind: "better", status: "rejected" } });
  return missing.flatMap(({ path, ...given }) => {
    const pair = rejected.find(isSame(given));
    const final = { value: "Left out", note: pair?.note ?? undefined };
    return pair
      ? [{ path, mine: answers[path]!, final, reworked: false, rejected: true, followers: [] }]
      : [];
  });
}
