import { sumOf } from "@/lib/domain/sums";
import { db } from "../db/client";

export const HELD_BACK_EVENT = "judge-held-back";

/**
 * How often judges were run on the held-back split: in all, and by the judge's name, which is its signals' family.
 * Counted from the log, so that deleting a judge or a signal does not take a look back.
 */
export async function heldBackCounts(
  projectId: string,
): Promise<{ total: number; byJudge: Map<string, number> }> {
  const rows = await db().$queryRaw<{ judge: string; count: number }[]>`
    SELECT data->>'judge' AS judge, count(*)::int AS count FROM "Event"
    WHERE type = ${HELD_BACK_EVENT} AND "projectId" = ${projectId} GROUP BY 1`;
  return {
    total: sumOf(rows, ({ count }) => count),
    byJudge: new Map(rows.map(({ judge, count }) => [judge, count])),
  };
}
