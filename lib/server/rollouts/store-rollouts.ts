import { creditOf } from "@/lib/domain/credit/credit";
import type { Rollout } from "@/lib/domain/credit/terms";
import type { Db } from "../db/client";
import { storePredictions } from "../signals/store";

export interface RolloutRow extends Rollout {
  /** The row's id, not the user's own. */
  trajectoryId: string;
  /** Counts a branch's rollouts from 0. */
  number: number;
  /** Its steps, as JSON. */
  body?: string | null;
}

/** Writers to one run take turns on its record, so that each sums up what the one before added. */
async function lockRecords(tx: Db, signalId: string, runs: string[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "SignalRecord" AS kept ("signalId", "trajectoryId", cells)
    SELECT ${signalId}, run, '{}' FROM unnest(${runs}::text[]) run ORDER BY run
    ON CONFLICT ("signalId", "trajectoryId") DO UPDATE SET sample = kept.sample WHERE false`;
}

/** Under the runs' or the signal's lock. A forked step gives no credit while its rollouts are partial. */
export async function rewriteCredit(tx: Db, signalId: string, runs: string[]): Promise<void> {
  const found = await tx.$queryRaw<{ id: string; stepCount: number; rollouts: Rollout[] }[]>`
    SELECT j.id, j."stepCount", (
      SELECT coalesce(json_agg(json_build_object('step', step, 'branch', branch, 'return', "return")), '[]')
      FROM "Rollout" WHERE "signalId" = ${signalId} AND "trajectoryId" = j.id AND step <> ALL(ARRAY(
        SELECT step FROM "Fork" WHERE "signalId" = ${signalId} AND "trajectoryId" = j.id AND partial))) AS rollouts
    FROM unnest(${runs}::text[]) wanted, LATERAL (SELECT * FROM "Trajectory" WHERE id = wanted LIMIT 1) j`;
  await storePredictions(
    tx,
    signalId,
    found.map(({ id, stepCount, rollouts }) => ({
      trajectoryId: id,
      stepCount,
      prediction: { cells: {}, credit: creditOf(rollouts) },
    })),
  );
}

/** One that is there already, by its branch and number, stays as it is. */
export async function addRollouts(tx: Db, signalId: string, rows: RolloutRow[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Rollout" (id, "signalId", "trajectoryId", step, branch, number, "return", body)
    SELECT gen_random_uuid(), ${signalId}, g.* FROM json_to_recordset(${JSON.stringify(rows)}::text::json)
      g("trajectoryId" text, step int, branch text, number int, "return" float8, body text)
    ON CONFLICT DO NOTHING`;
}

/** Adds the rollouts and rewrites their runs' records. */
export async function storeRollouts(tx: Db, signalId: string, rows: RolloutRow[]): Promise<void> {
  if (rows.length === 0) return;
  const runs = [...new Set(rows.map(({ trajectoryId }) => trajectoryId))];
  await lockRecords(tx, signalId, runs);
  await addRollouts(tx, signalId, rows);
  await rewriteCredit(tx, signalId, runs);
}
