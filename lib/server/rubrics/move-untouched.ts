import { judgesGoalFirst } from "@/lib/domain/rubric/fields";
import { type Db, db, transaction } from "../db/client";
import { lockImports } from "../imports/record";
import { giveWay } from "../jobs/give-way";
import { alignGoals, lockGoals, unlikeLatest } from "./align-goals";
import { untouched } from "./task-sql";
import { rubricsOf } from "./versions";

const GOALS_AT_ONCE = 100;

async function moveOfGoals(tx: Db, projectId: string, goalIds: string[]): Promise<number> {
  // Publishing takes this lock too, so the latest version stays the latest until the batch is in.
  await lockImports(tx, projectId);
  const rubrics = await rubricsOf(tx, projectId);
  const [latest] = rubrics;
  const unlike = unlikeLatest(rubrics);
  await lockGoals(tx, goalIds);
  const tasks = await tx.$queryRaw<{ id: string }[]>`
    SELECT t.id FROM unnest(${goalIds}::text[]) goal,
      LATERAL (SELECT id FROM "GoalVersion" WHERE "goalId" = goal OFFSET 0) v,
      LATERAL (SELECT t.id FROM "Task" t WHERE t."goalVersionId" = v.id AND t."onlyFor" IS NULL AND ${untouched}
        AND (t."rubricId" <> ${latest.id} OR ${unlike.length > 0}::boolean) FOR NO KEY UPDATE) t`;
  const ids = tasks.map(({ id }) => id);
  await alignGoals(tx, rubrics, goalIds, ids);

  // A task that an import added meanwhile has the rubric already, but may need the goal's new version.
  const moved = await tx.$queryRaw<{ id: string; anew: boolean }[]>`
    WITH target AS MATERIALIZED (
      SELECT t.id, t."rubricId", t."goalVersionId", (
        SELECT n.id FROM "GoalVersion" o JOIN "GoalVersion" n ON n."goalId" = o."goalId"
        WHERE o.id = t."goalVersionId" ORDER BY n.number DESC LIMIT 1) AS newest
      FROM unnest(${ids}::text[]) wanted, LATERAL (SELECT * FROM "Task" WHERE id = wanted LIMIT 1) t)
    UPDATE "Task" t SET "rubricId" = ${latest.id}, "goalVersionId" = was.newest FROM target was
    WHERE t.id = ANY(${ids}::text[]) AND t.id = was.id AND (was."rubricId" <> ${latest.id} OR was."goalVersionId" <> was.newest)
    RETURNING t.id, was."goalVersionId" <> was.newest OR was."rubricId" = ANY(${unlike}::text[]) AS anew`;

  // A reservation that ran out may have had its goal answers carried over.
  const anew = moved.filter((task) => task.anew).map(({ id }) => id);
  if (anew.length > 0) {
    await tx.pass.updateMany({
      where: { taskId: { in: anew } },
      data: { revealed: !judgesGoalFirst(latest.rubric) },
    });
    await tx.mark.deleteMany({ where: { pass: { taskId: { in: anew } } } });
  }
  return moved.length;
}

/** Gives the latest rubric to every task that nobody has started, a few goals at a time. Running it again is harmless. */
export async function moveUntouched(projectId: string): Promise<number> {
  let moved = 0;
  for (let after = ""; ;) {
    const goals = await db().$queryRaw<{ id: string; key: string }[]>`
      SELECT id, key FROM "Goal" WHERE "projectId" = ${projectId} AND key > ${after} ORDER BY key LIMIT ${GOALS_AT_ONCE}`;
    const last = goals.at(-1);
    if (!last) return moved;
    after = last.key;
    moved += await transaction((tx) =>
      moveOfGoals(
        tx,
        projectId,
        goals.map(({ id }) => id),
      ),
    );
    await giveWay();
  }
}
