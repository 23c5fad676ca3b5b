import { type Trajectory, TRAJECTORY_FORMAT } from "@/lib/domain/trajectory/schema";
import type { Actor } from "../auth/actor";
import { type Db, db, type Sql, sql, transaction } from "../db/client";
import { readGoal } from "../goals/body";
import { readHead, readStep } from "../trajectories/stored";
import { blindProblem, showMany } from "../visibility/rule";
import { giveWay } from "../jobs/give-way";

export interface RunRow {
  taskId: string;
  trajectoryId: string;
  goalId: string | null;
  goalBody: string;
  externalId: string;
  body: string;
}

/** A `RunRow`, from a task `t`, its trajectory `j`, a goal `g` and its version `v`. */
export const runColumns = sql`t.id AS "taskId", t."trajectoryId", g."externalId" AS "goalId",
  v.body AS "goalBody", j."externalId", j.body`;

/** How to read an export's rows from the ids that were selected for it. */
export interface RunSource<Row extends RunRow> {
  /** The id of the task that `wanted.id` belongs to. */
  taskId: Sql;
  read(tx: Db, ids: string[]): Promise<Row[]>;
}

export type WithRun<Row> = Row & { trajectory: Trajectory & { id: string } };

const PAGE_TASKS = 25;
const PAGE_BYTES = 500_000;

/** As many of the first ids as fit a page, and at least one. */
async function fitPage(tx: Db, taskId: Sql, ids: string[]): Promise<string[]> {
  const sizes = await tx.$queryRaw<{ id: string; bytes: number }[]>`
    SELECT wanted.id, coalesce((
      SELECT octet_length(j.body) + (SELECT coalesce(sum(octet_length(body)), 0) FROM "Step" WHERE "trajectoryId" = j.id)
      FROM "Task" t JOIN "Trajectory" j ON j.id = t."trajectoryId" WHERE t.id = ${taskId}), 0)::int AS bytes
    FROM unnest(${ids}::text[]) WITH ORDINALITY wanted(id, place) ORDER BY place`;
  let total = 0;
  return sizes
    .filter(({ bytes }, index) => (total += bytes) <= PAGE_BYTES || index === 0)
    .map(({ id }) => id);
}

export function toTrajectory(row: RunRow, steps: string[]): WithRun<RunRow>["trajectory"] {
  const { text, reference, subgoals } = readGoal({ body: row.goalBody });
  return {
    format: TRAJECTORY_FORMAT,
    id: row.externalId,
    goal: {
      id: row.goalId ?? undefined,
      text,
      reference,
      subgoals: subgoals.length > 0 ? subgoals : undefined,
    },
    ...readHead(row.body),
    steps: steps.map(readStep),
  };
}

async function withRuns<Row extends RunRow>(rows: Row[]): Promise<WithRun<Row>[]> {
  const steps = new Map(rows.map(({ trajectoryId }): [string, string[]] => [trajectoryId, []]));
  const found = await db().$queryRaw<{ trajectoryId: string; body: string }[]>`
    SELECT s.* FROM unnest(${[...steps.keys()]}::text[]) wanted, LATERAL (
      SELECT "trajectoryId", body FROM "Step" WHERE "trajectoryId" = wanted ORDER BY index) s`;
  for (const { trajectoryId, body } of found) steps.get(trajectoryId)?.push(body);

  return rows.map((row) => ({ ...row, trajectory: toTrajectory(row, steps.get(row.trajectoryId) ?? []) }));
}

/** Each page is one short transaction, which records that the actor has seen its tasks. */
export async function* runPages<Row extends RunRow>(
  actor: Actor,
  projectId: string,
  source: RunSource<Row>,
  ids: string[],
): AsyncGenerator<WithRun<Row>[]> {
  for (let next = 0; next < ids.length;) {
    const { rows, taken } = await transaction(async (tx) => {
      const page = await fitPage(tx, source.taskId, ids.slice(next, next + PAGE_TASKS));
      const rows = await source.read(tx, page);
      const taskIds = rows.map(({ taskId }) => taskId);
      // A pass claimed during the download. The headers have gone, so stopping is the only way to say so.
      if ((await showMany(tx, actor, projectId, taskIds)).length < taskIds.length) throw blindProblem();
      return { rows, taken: page.length };
    });
    next += taken;
    const runs = await withRuns(rows);
    await giveWay();
    yield runs;
    await giveWay();
  }
}
