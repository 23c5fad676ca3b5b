import { LISTED_PROBLEMS, type UploadReport } from "@/lib/contracts/predictions";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { PROBLEM_TITLES, type ProblemKind } from "@/lib/domain/signals/problems";
import {
  matchPrediction,
  outcomeKeyOf,
  type PredictionFile,
  type PredictionProblem,
  type PredictionRecord,
} from "@/lib/formats/predictions";
import type { Actor } from "../auth/actor";
import { type Db, db, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import { conflict, invalid, type Problem } from "../http/problem";
import { giveWay } from "../jobs/give-way";
import { type Predicted, storePredictions } from "../signals/store";
import { lockSignal } from "./claim-name";
import { findRuns } from "./find-runs";

/** A batch holds this many steps, with each record counted as a few more. */
const BATCH_STEPS = 2000;
const RECORD_STEPS = 10;

function* batchesOf(records: PredictionRecord[]): Generator<PredictionRecord[]> {
  let [batch, steps]: [PredictionRecord[], number] = [[], 0];
  for (const record of records) {
    batch.push(record);
    steps +=
      RECORD_STEPS + ((record.labels ?? record.scores ?? record.entropy ?? record.byMessage)?.length ?? 0);
    if (steps < BATCH_STEPS) continue;
    yield batch;
    [batch, steps] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function byKind(problems: PredictionProblem[]): UploadReport["problems"] {
  return (Object.keys(PROBLEM_TITLES) as ProblemKind[]).flatMap((kind) => {
    const all = problems.filter((problem) => problem.kind === kind);
    return all.length > 0 ? { kind, count: all.length, first: all.slice(0, LISTED_PROBLEMS) } : [];
  });
}

function nothingUsable(problems: PredictionProblem[]): Problem {
  const causes = byKind(problems).map(
    ({ kind, count, first: [first] }) =>
      `${PROBLEM_TITLES[kind]}: ${count.toLocaleString("en")}, first on line ${first?.line}. ${first?.cause}`,
  );
  return invalid(`Nothing was stored. ${causes.join(" ") || "The file holds no records."}`);
}

/** Stores one batch, and answers with those of its runs that the signal had a record for. */
async function writeBatch(tx: Db, signalId: string, predicted: Predicted[]): Promise<string[]> {
  const ids = [...new Set(predicted.map(({ trajectoryId }) => trajectoryId))];
  const runs = await tx.$queryRaw<{ id: string; had: boolean }[]>`
    SELECT j.id, (SELECT true FROM "SignalRecord" WHERE "signalId" = ${signalId} AND "trajectoryId" = j.id) AS had
    FROM unnest(${ids}::text[]) wanted, LATERAL (SELECT id FROM "Trajectory" WHERE id = wanted FOR KEY SHARE) j`;
  if (runs.length < ids.length)
    throw conflict("Some of the runs were removed meanwhile. Upload the file again.");
  const had = new Set(runs.filter((run) => run.had).map(({ id }) => id));
  // A record with no sample is the run's only judgment, so the samples of an earlier upload go.
  const alone = predicted.flatMap(({ trajectoryId, sample }) =>
    sample === undefined && had.has(trajectoryId) ? trajectoryId : [],
  );
  if (alone.length > 0)
    await tx.signalSample.deleteMany({ where: { signalId, trajectoryId: { in: alone } } });
  // And an earlier record with no sample stays as sample 0 when others join it.
  const joined = predicted.flatMap(({ trajectoryId, sample }) =>
    sample && had.has(trajectoryId) ? trajectoryId : [],
  );
  if (joined.length > 0)
    await tx.$executeRaw`
      INSERT INTO "SignalSample" ("signalId", "trajectoryId", sample, answers)
      SELECT "signalId", "trajectoryId", sample, answers FROM "SignalRecord"
      WHERE "signalId" = ${signalId} AND "trajectoryId" = ANY(${joined}::text[]) ON CONFLICT DO NOTHING`;
  await storePredictions(tx, signalId, predicted);
  return [...had];
}

/** The signal is made with the first record that can be kept. Sending a file twice does no harm. */
export async function writePredictions(
  actor: Actor,
  projectId: string,
  name: string,
  file: PredictionFile,
): Promise<UploadReport> {
  const rubric = await db().rubricVersion.findFirstOrThrow({
    where: { projectId },
    orderBy: { number: "desc" },
  });
  const outcomeKey = outcomeKeyOf(rubric.definition as Rubric);
  const problems = [...file.problems];
  const runs = new Set<string>();
  const counts = { records: file.records.length + file.problems.length, stored: 0, failed: 0, replaced: 0 };
  let signalId: string | undefined;

  for (const batch of batchesOf(file.records)) {
    await giveWay();
    const found = await findRuns(projectId, batch);
    const predicted = batch.flatMap((record): Predicted[] => {
      const run = found.get(record.trajectoryId);
      const { prediction, problems: more } = matchPrediction(record, run && { ...run, outcomeKey });
      problems.push(...more);
      if (!run || !prediction) return [];
      return [{ trajectoryId: run.id, stepCount: run.stepCount, sample: record.sample, prediction }];
    });
    if (predicted.length === 0) continue;

    const { id, had } = await transaction(async (tx) => {
      const { id: locked } = await lockSignal(tx, { projectId, name, source: "upload", kind: "upload" });
      if (!signalId)
        await recordEvent(tx, { type: "signal.uploaded", actorId: actor.id, projectId, data: { name } });
      else if (locked !== signalId) throw conflict("The signal was deleted during the upload.");
      return { id: locked, had: await writeBatch(tx, locked, predicted) };
    });
    signalId = id;
    counts.stored += predicted.length;
    counts.failed += predicted.filter(({ prediction }) => prediction.failure !== undefined).length;
    counts.replaced += had.filter((run) => !runs.has(run)).length;
    for (const { trajectoryId } of predicted) runs.add(trajectoryId);
  }

  problems.sort((a, b) => a.line - b.line);
  if (!signalId) throw nothingUsable(problems);
  const missing =
    (await db().trajectory.count({ where: { projectId } })) -
    (await db().signalRecord.count({ where: { signalId } }));
  return { signal: { id: signalId, name }, ...counts, runs: runs.size, missing, problems: byKind(problems) };
}
