import { Readable } from "node:stream";
import { MOST_UPLOADED, ROLLOUT_BYTES, SPLIT_BY_RUN } from "@/lib/domain/credit/terms";
import { sumOf } from "@/lib/domain/sums";
import { number } from "@/lib/domain/wording";
import { FormatError } from "@/lib/formats/errors";
import { readRollouts } from "@/lib/formats/rollouts/read-rollouts";
import { type UploadedRollout, withSteps } from "@/lib/formats/rollouts/record";
import { requireProject } from "../auth/access";
import { type Db, db, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { conflict, invalid, Problem } from "../http/problem";
import { readBody } from "../http/read-input";
import { giveWay } from "../jobs/give-way";
import { checkName } from "../predictions/claim-name";
import { runtime } from "../runtime/current";
import { matchRollouts } from "./match-rollouts";
import { ensureReplaySignal, UPLOADED } from "./replay-signal";
import { type RolloutRow, storeRollouts } from "./store-rollouts";

const BATCH = 2000;

async function readAll(body: Buffer): Promise<UploadedRollout[]> {
  const records = [];
  try {
    for await (const record of readRollouts(Readable.from([body]), runtime().config.limits)) {
      if (records.push(withSteps(record)) > MOST_UPLOADED)
        throw new Problem(
          413,
          "limit",
          `Over the limit of ${number(MOST_UPLOADED)} rollouts in a file. ${SPLIT_BY_RUN}.`,
        );
      if (records.length % BATCH === 0) await giveWay();
    }
  } catch (error) {
    throw error instanceof FormatError ? invalid(`Nothing was stored. ${error.message}`) : error;
  }
  return records;
}

/** Answers with how many of the steps had rollouts before. */
async function replaceSteps(tx: Db, signalId: string, rows: RolloutRow[]): Promise<number> {
  const firsts = rows.filter(({ number }) => number === 0);
  const ids = firsts.map(({ trajectoryId }) => trajectoryId);
  const [{ found }] = await tx.$queryRaw<[{ found: number }]>`
    SELECT count(*)::int AS found
    FROM unnest(${ids}::text[]) wanted, LATERAL (SELECT FROM "Trajectory" WHERE id = wanted FOR KEY SHARE) j`;
  if (found < ids.length) throw conflict("Some of the runs were removed meanwhile. Upload the file again.");
  const [{ replaced }] = await tx.$queryRaw<[{ replaced: number }]>`
    WITH gone AS (
      DELETE FROM "Rollout" WHERE ctid = ANY(ARRAY(
        SELECT unnest(ARRAY(
          SELECT ctid FROM "Rollout" WHERE "signalId" = ${signalId} AND "trajectoryId" = g.run AND step = g.step))
        FROM (SELECT DISTINCT * FROM unnest(${ids}::text[], ${firsts.map(({ step }) => step)}::int[]) u(run, step)) g))
      RETURNING "trajectoryId", step)
    SELECT count(*)::int AS replaced FROM (SELECT DISTINCT * FROM gone) steps`;
  await storeRollouts(tx, signalId, rows);
  return replaced;
}

export const uploadRollouts: Handler<"POST /projects/{slug}/rollouts"> = async (
  actor,
  { slug, name },
  request,
) => {
  const { id: projectId } = await requireProject(db(), actor, slug, "lead");
  await checkName(db(), projectId, name, "replay");
  const records = await readAll(
    await readBody(request, ROLLOUT_BYTES, `a file of rollouts. ${SPLIT_BY_RUN}`),
  );
  const { runs, imagesLeftOut } = await matchRollouts(projectId, records);
  const steps = sumOf(runs, (rows) => new Set(rows.map(({ step }) => step)).size);

  return transaction(async (tx) => {
    const id = await ensureReplaySignal(tx, projectId, name, UPLOADED);
    let [replaced, batch]: [number, RolloutRow[]] = [0, []];
    for (const rows of runs) {
      batch = batch.concat(rows);
      if (batch.length >= BATCH || rows === runs.at(-1))
        replaced += await replaceSteps(tx, id, batch.splice(0));
    }
    await recordEvent(tx, { type: "rollouts.uploaded", actorId: actor.id, projectId, data: { name } });
    return {
      signal: { id, name },
      rollouts: records.length,
      steps,
      runs: runs.length,
      replaced,
      imagesLeftOut,
    };
  });
};
