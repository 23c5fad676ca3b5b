import { drawFacts } from "@/lib/domain/quality/draw-facts";
import { type Db, db, lockName, transaction } from "../db/client";
import { giveWay } from "../jobs/give-way";
import { inProject } from "../workflow/queue-sql";
import { readHistories } from "./histories";

/** A batch is worked on with no pause, so it is kept to what a save can wait for. */
const TASKS_A_BATCH = 50;
const STEPS_A_BATCH = 1000;

/** With one writer a project, facts are never replaced by older ones, and versions commit in their order. */
const lockFacts = (tx: Db, projectId: string): Promise<void> => lockName(tx, `facts:${projectId}`);

/**
 * Moves the mark from stale tasks to their facts before anything is read. A change from then on makes the task
 * stale again, so none is lost, and the tasks are locked for this one statement. Those in use are left for later.
 */
function markDue(projectId: string, restSeconds: number): Promise<number> {
  return transaction(async (tx) => {
    await lockFacts(tx, projectId);
    const [{ cleared }] = await tx.$queryRaw<[{ cleared: number }]>`
      WITH cleared AS (
        UPDATE "Task" SET stale = false WHERE id = ANY(ARRAY(
          SELECT id FROM "Task" WHERE "projectId" = ${projectId} AND stale
            AND (${restSeconds === 0} OR "stateSince" < now() - make_interval(secs => ${restSeconds}::int))
          LIMIT ${TASKS_A_BATCH} FOR NO KEY UPDATE SKIP LOCKED))
        RETURNING id, "onlyFor"),
      due AS (
        INSERT INTO "TaskFacts" ("taskId", "projectId") SELECT id, ${projectId} FROM cleared WHERE "onlyFor" IS NULL
        ON CONFLICT ("taskId") DO UPDATE SET due = true)
      SELECT count(*)::int AS cleared FROM cleared`;
    return cleared;
  });
}

/** Draws up one batch of the facts that are due, and says whether there may be more. */
function drawDue(projectId: string): Promise<boolean> {
  return transaction(async (tx) => {
    await lockFacts(tx, projectId);
    const due = await tx.$queryRaw<{ id: string; steps: number }[]>`
      SELECT "taskId" AS id,
        (SELECT "stepCount" FROM "Trajectory" WHERE id = (SELECT "trajectoryId" FROM "Task" WHERE id = f."taskId")) AS steps
      FROM "TaskFacts" f WHERE "projectId" = ${projectId} AND due LIMIT ${TASKS_A_BATCH + 1}`;
    let steps = 0;
    const ids = due
      .filter(
        (task, index) => index === 0 || ((steps += task.steps) < STEPS_A_BATCH && index < TASKS_A_BATCH),
      )
      .map(({ id }) => id);
    if (ids.length === 0) return false;

    const drawn = new Map(
      (await readHistories(tx, ids)).map((task) => [task.id, JSON.stringify(drawFacts(task))]),
    );
    const rows = ids.map((id) => ({ id, body: drawn.get(id) ?? null }));
    await tx.$executeRaw`
      INSERT INTO "TaskFacts" ("taskId", "projectId", body, due)
      SELECT id, ${projectId}, body, false FROM json_to_recordset(${JSON.stringify(rows)}::json) AS (id text, body text)
      ON CONFLICT ("taskId") DO UPDATE SET body = excluded.body, due = false, version = excluded.version`;
    return ids.length < due.length;
  });
}

/**
 * Draws up the facts of the project's stale tasks for about `ms`, and says whether it got through them.
 * Tasks that changed state in the last `restSeconds` are left alone.
 */
export async function catchUp(projectId: string, ms: number, restSeconds = 0): Promise<boolean> {
  const deadline = performance.now() + ms;
  for (let more = false; ; await giveWay()) {
    const full: boolean = more || (await markDue(projectId, restSeconds)) === TASKS_A_BATCH;
    more = await drawDue(projectId);
    if (!more && !full) return true;
    if (performance.now() > deadline) return false;
  }
}

/** The tasks whose latest changes are not in their facts. */
export async function countPending(projectId: string): Promise<number> {
  const [{ pending }] = await db().$queryRaw<[{ pending: number }]>`
    SELECT count(*)::int AS pending FROM (
      SELECT t.id FROM "Task" t WHERE ${inProject(projectId)} AND t.stale
      UNION SELECT "taskId" FROM "TaskFacts" WHERE "projectId" = ${projectId} AND due) tasks`;
  return pending;
}
