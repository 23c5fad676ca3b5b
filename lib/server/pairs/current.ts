import { betterField } from "@/lib/domain/rubric/fields";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { type Db, sql } from "../db/client";

/** The gold label of the step of a pair `p` on a task `t`, as a cell. */
export const goldLabel = sql`(SELECT cells -> ('steps.' || p.step || '.label') FROM "Revision" WHERE id = t."goldId")`;

/** A pair counts while its task is gold, and its step is +1 for a negative and anything else for a better action. */
export const fitsGold = sql`(t.state = 'approved'
  AND (p.kind = 'better') = (${goldLabel} -> 'value' IS DISTINCT FROM '1'::jsonb))`;

export const isExported = sql`(p.status = 'accepted' AND ${fitsGold})`;

export async function usesPairs(tx: Db, projectId: string, rubric: Rubric): Promise<boolean> {
  if (betterField(rubric)) return true;
  return (
    (await tx.$queryRaw<unknown[]>`SELECT 1 FROM "Pair" WHERE "projectId" = ${projectId} LIMIT 1`).length > 0
  );
}
