import type { Db } from "../db/client";

/** By the event that sent the task there. */
const CAUSES: Record<string, string> = {
  verdict: "The annotator and the reviewer still differ.",
  audit: "An audit differs from the gold answer.",
  compared: "Its annotators differ.",
  escalated: "A lead sent it here.",
  expired: "A rework or comparison ran out of time.",
  released: "A rework or comparison was taken back.",
};

/** Why each task is in adjudication, where its history says so plainly. */
export async function adjudicationCauses(
  tx: Db,
  taskIds: string[],
): Promise<Map<string, string | undefined>> {
  const events = await tx.$queryRaw<{ taskId: string; cause: string }[]>`
    SELECT DISTINCT ON ("taskId") "taskId",
      CASE WHEN data ->> 'role' = 'auditor' THEN 'audit' ELSE type END AS cause
    FROM "Event" WHERE "taskId" = ANY(${taskIds}::text[]) AND data ->> 'to' = 'adjudication'
    ORDER BY "taskId", id DESC`;
  return new Map(events.map(({ taskId, cause }) => [taskId, CAUSES[cause]]));
}
