import type { Db } from "../db/client";
import type { Task } from "../workflow/load-task";
import { shareBooks } from "./lock";

/**
 * Gives a line to everyone who has submitted a pass on the task, or adjudicated it, and has none yet.
 * Called on a locked task whenever it is approved, when an auditor submits on it, and when a hidden check is settled.
 */
export async function earn(tx: Db, task: Task, adjudicatorId?: string): Promise<void> {
  await shareBooks(tx, task.projectId);
  await tx.$executeRaw`
    WITH worked AS (
      SELECT "userId", role, "activeMs" FROM "Pass" WHERE "taskId" = ${task.id} AND submissions > 0
    ), everyone AS (
      SELECT * FROM worked
      UNION ALL
      -- The data folder's admin token is nobody, while a demo's accounts are members.
      SELECT u.id, 'lead', NULL FROM "User" u
      WHERE u.id = ${adjudicatorId ?? null} AND u.id NOT IN (SELECT "userId" FROM worked)
        AND (NOT u.system OR EXISTS (SELECT 1 FROM "Member" WHERE "projectId" = ${task.projectId} AND "userId" = u.id))
    )
    INSERT INTO "PayLine" ("taskId", "userId", "projectId", run, role, steps, "activeMs", "earnedAt", per, rate, micros)
    SELECT t.id, w."userId", t."projectId", j."externalId", w.role, j."stepCount", w."activeMs",
      ${new Date().toISOString()}::timestamptz,
      r.per, r.micros, r.micros * CASE r.per WHEN 'step' THEN j."stepCount" ELSE 1 END
    FROM "Task" t JOIN "Trajectory" j ON j.id = t."trajectoryId" CROSS JOIN everyone w
    LEFT JOIN LATERAL (
      SELECT per, micros FROM "PayRate" WHERE "projectId" = t."projectId" AND role = w.role ORDER BY id DESC LIMIT 1
    ) r ON TRUE
    WHERE t.id = ${task.id} AND (t."onlyFor" IS NULL
      OR (t."onlyFor" = w."userId" AND (SELECT kind FROM "Exercise" WHERE "taskId" = t.id) = 'check'))
    ON CONFLICT ("taskId", "userId") DO UPDATE SET "activeMs" = excluded."activeMs"
      WHERE "PayLine".period = 0 AND excluded."activeMs" > "PayLine"."activeMs"`;
}
