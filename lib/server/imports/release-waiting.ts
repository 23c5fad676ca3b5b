import type { Db } from "../db/client";
import { recordEvent } from "../events/record";
import type { Plan } from "./plan-batch";
import type { ImportRow } from "./record";

/** Queues the tasks whose goal the batch supplied, and corrects the plan's counts. */
export async function releaseWaiting(tx: Db, row: ImportRow, plan: Plan, givenText: string[]): Promise<void> {
  for (const { trajectoryId, contentHash, goalVersionId } of plan.goalFound) {
    await tx.trajectory.updateMany({ where: { id: trajectoryId }, data: { contentHash } });
    // A goal that a lead has written since then stands.
    await tx.task.updateMany({ where: { trajectoryId, state: "needs_goal" }, data: { goalVersionId } });
  }
  const versions = [...givenText, ...plan.goalFound.map(({ goalVersionId }) => goalVersionId)];
  if (versions.length === 0) return;

  const released = await tx.task.updateManyAndReturn({
    where: { goalVersionId: { in: versions }, state: "needs_goal" },
    data: { state: "queued", stateSince: new Date() },
    select: { id: true, trajectory: { select: { importId: true } } },
  });
  for (const { id, trajectory } of released) {
    if (trajectory.importId === row.id) plan.summary.needsGoal--;
    else plan.summary.goalsFound++;
    const data = { from: "needs_goal", to: "queued", importId: row.id };
    await recordEvent(tx, {
      type: "goal-found",
      actorId: row.userId,
      projectId: row.projectId,
      taskId: id,
      data,
    });
  }
}
