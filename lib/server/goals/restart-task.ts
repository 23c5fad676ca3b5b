import { judgesGoalFirst } from "@/lib/domain/rubric/fields";
import type { Db } from "../db/client";
import { alignGoals, lockGoals } from "../rubrics/align-goals";
import { refitMarks } from "../rubrics/refit-marks";
import { rubricsOf } from "../rubrics/versions";
import type { Task } from "../workflow/load-task";
import { readGoal } from "./body";
import { withdrawDisputes } from "./disputes";

/** What follows when a task starts again: it is no longer gold, and it takes the latest goal and rubric. */
export async function afterRestart(tx: Db, task: Task): Promise<void> {
  const rubrics = await rubricsOf(tx, task.projectId);
  const [{ id: rubricId, rubric }] = rubrics;
  if (rubrics.length > 1) {
    await lockGoals(tx, [task.goal.id]);
    await alignGoals(tx, rubrics, [task.goal.id]);
  }
  const goal = await tx.goalVersion.findFirstOrThrow({
    where: { goalId: task.goal.id },
    orderBy: { number: "desc" },
    select: { id: true, body: true },
  });
  await tx.task.updateMany({
    where: { id: task.id },
    data: { goldId: null, goalVersionId: goal.id, rubricId, stale: true },
  });
  await withdrawDisputes(tx, task);

  if (rubricId !== task.rubricId) {
    const sheet = { ...task.sheet, rubric, subgoals: readGoal(goal).subgoals };
    for (const pass of task.flow.passes) await refitMarks(tx, pass.id, task.sheet, sheet);
  }
  if (goal.id === task.goal.versionId) return;

  // A new version of a goal is judged afresh, before its steps.
  await tx.pass.updateMany({ where: { taskId: task.id }, data: { revealed: !judgesGoalFirst(rubric) } });
  await tx.mark.deleteMany({ where: { pass: { taskId: task.id }, path: { startsWith: "goal." } } });
}
