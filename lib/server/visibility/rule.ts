import { BLIND_STATUSES } from "@/lib/domain/workflow/states";
import type { Actor } from "../auth/actor";
import type { Db } from "../db/client";
import { Problem } from "../http/problem";

/**
 * The one rule of blindness. Whatever gives out other people's cells, signals or metadata,
 * or counts them, leaves these tasks out, whatever the actor's roles:
 * those on which, or on a copy of which, they hold an open blind pass and, since goal cells are shared,
 * the other runs of a goal that they have yet to judge.
 */
export async function withheldTaskIds(tx: Db, actor: Actor, projectId: string): Promise<string[]> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    WITH blind AS (
      SELECT coalesce(e."sourceId", t.id) AS id, t."goalVersionId", p.revealed
      FROM "Pass" p JOIN "Task" t ON t.id = p."taskId" LEFT JOIN "Exercise" e ON e."taskId" = t.id
      WHERE p."userId" = ${actor.id} AND p.status = ANY(${BLIND_STATUSES}) AND t."projectId" = ${projectId})
    SELECT id FROM blind
    UNION SELECT t.id FROM "Task" t JOIN blind ON blind."goalVersionId" = t."goalVersionId" AND NOT blind.revealed
    WHERE t."onlyFor" IS NULL`;
  return rows.map(({ id }) => id);
}

export async function isWithheld(
  tx: Db,
  actor: Actor,
  task: { id: string; projectId: string; exercise?: { sourceId: string } | null },
): Promise<boolean> {
  return (await withheldTaskIds(tx, actor, task.projectId)).includes(task.exercise?.sourceId ?? task.id);
}

export function blindProblem(): Problem {
  return new Problem(
    403,
    "blind",
    "You hold an open blind pass on this task or its goal. Submit or skip it first.",
  );
}

export function wouldExposeProblem(): Problem {
  return new Problem(
    409,
    "would-expose",
    "You also label in this project. Once you have seen a task's labels, you are never given a blind pass on it.",
  );
}

/**
 * For reading many tasks' labels at once. Returns those of `taskIds` that the actor may see, having
 * recorded that they saw them. The row locks keep a claim from slipping in between check and record.
 */
export async function showMany(
  tx: Db,
  actor: Actor,
  projectId: string,
  taskIds: string[],
): Promise<string[]> {
  if (actor.system) return taskIds;
  await tx.$executeRaw`SELECT 1 FROM "Task" WHERE id = ANY(${taskIds}) ORDER BY id FOR SHARE`;
  const withheld = new Set(await withheldTaskIds(tx, actor, projectId));
  const shown = taskIds.filter((id) => !withheld.has(id));
  await tx.$executeRaw`
    INSERT INTO "Exposure" ("taskId", "userId") SELECT unnest(${shown}::text[]), ${actor.id} ON CONFLICT DO NOTHING`;
  return shown;
}
