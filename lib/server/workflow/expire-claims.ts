import { expire } from "@/lib/domain/workflow/claims";
import { holderOf } from "@/lib/domain/workflow/flow";
import { db, transaction } from "../db/client";
import type { Job } from "../jobs/job";
import { contextOf, lockTask } from "./load-task";
import { move } from "./move";

/** Takes back leases that ran out and work that is overdue. */
export async function expireClaims(projectId?: string): Promise<void> {
  const due = await db().pass.findMany({
    where: { dueAt: { lte: new Date() }, ...(projectId && { task: { projectId } }) },
    select: { taskId: true },
  });
  for (const { taskId } of due) {
    await transaction(async (tx) => {
      const task = await lockTask(tx, taskId);
      const data = { role: holderOf(task.flow)?.role };
      await move(tx, task, { type: "expired", actorId: null, data }, (flow) => expire(flow, contextOf(task)));
    });
  }
}

export const expireClaimsJob: Job = { name: "expire-claims", cron: "* * * * *", run: () => expireClaims() };
