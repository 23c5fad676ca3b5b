import { judgesGoalFirst } from "@/lib/domain/rubric/fields";
import type { Db } from "../db/client";
import type { Task } from "../workflow/load-task";
import { withdrawDisputes } from "./disputes";

/** What follows when a task starts again: it is no longer gold, and it takes its goal's latest version. */
export async function afterRestart(tx: Db, task: Task): Promise<void> {
  const latest = await tx.goalVersion.findFirstOrThrow({
    where: { goalId: task.goal.id },
    orderBy: { number: "desc" },
    select: { id: true },
  });
  await tx.task.updateMany({ where: { id: task.id }, data: { goldId: null, goalVersionId: latest.id } });
  await withdrawDisputes(tx, task);
  if (latest.id === task.goal.versionId || !judgesGoalFirst(task.sheet.rubric)) return;

  // A new version of a goal is judged afresh, before its steps.
  await tx.pass.updateMany({ where: { taskId: task.id }, data: { revealed: false } });
  await tx.mark.deleteMany({ where: { pass: { taskId: task.id }, path: { startsWith: "goal." } } });
}
