import { randomUUID } from "node:crypto";
import { usesSubgoals } from "@/lib/domain/rubric/fields";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { type Db, json, lockName } from "../db/client";
import type { Import } from "../db/generated/client";
import { insertRows } from "./insert-rows";
import { KnownGoals } from "./known-goals";
import { KnownRuns } from "./known-runs";
import { type Plan, planBatch } from "./plan-batch";
import type { Batch } from "./read-batches";
import { summaryOf } from "./record";
import { releaseWaiting } from "./release-waiting";
import { writeLabels } from "./write-labels";

async function writeRuns(
  tx: Db,
  { id, projectId }: Import,
  rubricId: string,
  added: Plan["added"],
): Promise<void> {
  await insertRows(
    tx,
    "Trajectory",
    added.map(({ run }) => ({ ...run.trajectory, projectId, importId: id })),
  );
  await insertRows(
    tx,
    "Step",
    added.flatMap(({ run }) => run.steps),
  );
  await insertRows(
    tx,
    "TrajectoryImage",
    added.flatMap(({ run }) => run.images),
  );
  await insertRows(
    tx,
    "Task",
    added.map(({ run, goalVersionId, state }) => ({
      id: randomUUID(),
      projectId,
      trajectoryId: run.trajectory.id,
      goalVersionId,
      rubricId,
      state,
    })),
  );
}

/** Writes a batch and moves the cursor past it. False, with nothing written, if another worker got there first. */
export async function writeBatch(tx: Db, { id, projectId }: Import, batch: Batch): Promise<boolean> {
  // Imports into one project take turns, so each sees the runs and goals that the other has added.
  await lockName(tx, `import:${projectId}`);
  const row = await tx.import.findFirst({ where: { id, cursor: batch.from, finishedAt: null } });
  if (!row) return false;

  const rubric = await tx.rubricVersion.findFirstOrThrow({
    where: { projectId },
    orderBy: { number: "desc" },
  });
  const runs = batch.items.filter((item) => item.kind === "run");
  const keys = runs.map(({ goal }) => goal.key);
  const goals = await KnownGoals.load(tx, projectId, keys, usesSubgoals(rubric.definition as Rubric));
  const plan = planBatch(batch, summaryOf(row), await KnownRuns.load(tx, projectId, runs), goals);

  await goals.save(tx);
  await writeRuns(tx, row, rubric.id, plan.added);
  await releaseWaiting(tx, row, plan, goals.givenText);
  await writeLabels(tx, projectId, plan.labelled);
  await insertRows(
    tx,
    "ImportNotice",
    plan.notices.map((notice) => ({ ...notice, importId: id })),
  );
  await tx.import.updateMany({
    where: { id },
    data: {
      cursor: batch.from + batch.items.length,
      progress: batch.progress,
      summary: json(plan.summary),
      attempts: 1,
    },
  });
  return true;
}
