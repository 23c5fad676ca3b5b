import { DEFAULT_SETTINGS } from "@/lib/domain/project/settings";
import { holderOf } from "@/lib/domain/workflow/flow";
import { db, transaction } from "../db/client";
import { giveWay } from "../jobs/give-way";
import type { Job } from "../jobs/job";
import { earn } from "../pay/earn";
import { lockTask } from "../workflow/load-task";
import { move } from "../workflow/move";

/**
 * Nobody reviews a hidden check, and one that waited for ever, unpaid, would give itself away.
 * So it is approved, with no gold, once review has got past its place in the queue, or when it is overdue.
 */
async function settleChecks(): Promise<void> {
  const due = await db().$queryRaw<{ id: string }[]>`
    SELECT c.id FROM "Exercise" e JOIN "Task" c ON c.id = e."taskId" JOIN "Project" o ON o.id = e."projectId"
    WHERE e.kind = 'check' AND e."submittedAt" IS NOT NULL AND c."onlyFor" IS NOT NULL
      AND c.state IN ('queued', 'awaiting_review', 'rework', 'adjudication')
      AND (c."stateSince" < now() - interval '1 hour' * coalesce((o.settings ->> 'overdueHours')::int, ${DEFAULT_SETTINGS.overdueHours})
        OR (EXISTS (
          SELECT 1 FROM "Task" t WHERE t."projectId" = o.id AND t.state = 'approved' AND t."onlyFor" IS NULL
            AND t."stateSince" > c."stateSince")
        AND NOT EXISTS (
          SELECT 1 FROM "Task" t WHERE t."projectId" = o.id AND t.state = 'awaiting_review' AND t."onlyFor" IS NULL
            AND t."stateSince" < c."stateSince")))`;
  for (const { id } of due) {
    await transaction(async (tx) => {
      const task = await lockTask(tx, id);
      if (holderOf(task.flow)) return;
      await move(tx, task, { type: "settled", actorId: null }, (flow) => (flow.state = "approved"));
      await earn(tx, task);
    });
    await giveWay();
  }
}

export const settleChecksJob: Job = { name: "settle-checks", cron: "* * * * *", run: settleChecks };
