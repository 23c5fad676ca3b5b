import type { Cells } from "@/lib/domain/cells/cell";
import { chunksOf } from "@/lib/domain/chunks";
import type { ForkedRun } from "@/lib/domain/credit/audit";
import { isGold, taskSlices } from "../agents/gold-facts";
import { db, type Sql, sql } from "../db/client";
import type { Signal } from "../db/generated/client";
import { giveWay } from "../jobs/give-way";
import { readPrediction } from "../signals/store";

/** Each is shuffled a thousand times for every signal. */
const MOST_RUNS = 2000;
/** Saves wait while the embedded database reads a batch's cells. */
const BATCH = 50;

export interface Forked extends ForkedRun {
  seq: number;
  stepCount: number;
  gold: Cells | null;
  /** Steps whose rollouts are not all in, and which so have no credit. */
  unfinished: number;
}

/** The tasks that a replay signal has effects for, as conditions on a task `t` that cover a batch each. */
export async function findForked(
  { id, projectId }: Signal,
  withheld: string[],
): Promise<{ batches: Sql[]; later: number }> {
  const ids: string[] = [];
  for await (const slice of taskSlices(projectId)) {
    const rows = await db().$queryRaw<{ id: string }[]>`
      SELECT t.id FROM "Task" t WHERE ${slice} AND t."onlyFor" IS NULL AND t.id <> ALL(${withheld}::text[])
        AND (SELECT TRUE FROM "SignalRecord" WHERE "signalId" = ${id} AND "trajectoryId" = t."trajectoryId")
      ORDER BY t.seq`;
    ids.push(...rows.map((row) => row.id));
  }
  const later = ids.splice(MOST_RUNS).length;
  return { batches: chunksOf(ids, BATCH).map((some) => sql`t.id = ANY(${some}::text[])`), later };
}

export async function readForked({ id }: Signal, batches: Sql[]): Promise<Forked[]> {
  const runs: Forked[] = [];
  for (const batch of batches) {
    const rows = await db().$queryRaw<(Omit<Forked, "credit"> & { body: string | null })[]>`
      SELECT t.seq,
        (SELECT "goalId" FROM "GoalVersion" WHERE id = t."goalVersionId") AS goal,
        (SELECT "stepCount" FROM "Trajectory" WHERE id = t."trajectoryId") AS "stepCount",
        (SELECT cells FROM "Revision" WHERE id = t."goldId" AND ${isGold}) AS gold,
        (SELECT count(*)::int FROM "Fork" WHERE "signalId" = ${id} AND "trajectoryId" = t."trajectoryId" AND partial) AS unfinished,
        (SELECT body FROM "SignalRecord" WHERE "signalId" = ${id} AND "trajectoryId" = t."trajectoryId") AS body
      FROM "Task" t WHERE ${batch} ORDER BY t.seq`;
    for (const { body, ...run } of rows)
      runs.push({ ...run, credit: readPrediction({ cells: {}, body }).credit ?? [] });
    await giveWay();
  }
  return runs;
}
