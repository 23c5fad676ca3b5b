import { judgeGoalAlike } from "@/lib/domain/rubric/changes";
import { usesSubgoals } from "@/lib/domain/rubric/fields";
import type { Db } from "../db/client";
import { readGoal } from "../goals/body";
import type { Rubrics } from "./versions";

// Goal answers, their disputes and their agreement all belong to a version of the goal. So where a rubric
// asks other things about the goal, the goal gets a new version with the same text, and the two never mix.

/** The versions under which a goal is judged otherwise than under the latest. */
export function unlikeLatest([latest, ...earlier]: Rubrics): string[] {
  return earlier.filter(({ rubric }) => !judgeGoalAlike(rubric, latest.rubric)).map(({ id }) => id);
}

export async function lockGoals(tx: Db, goalIds: string[]): Promise<void> {
  await tx.$executeRaw`
    SELECT pg_advisory_xact_lock(hashtextextended('goal:' || id, 0)) FROM unnest(${goalIds}::text[]) id`;
}

interface Latest {
  id: string;
  body: string;
  frozen: boolean;
  /** A task that stays on it judges the goal otherwise. */
  taken: boolean;
}

/** Makes each locked goal's latest version fit for the latest rubric. `leaving` are unstarted tasks that are about to take both. */
export async function alignGoals(
  tx: Db,
  rubrics: Rubrics,
  goalIds: string[],
  leaving: string[] = [],
): Promise<void> {
  const unlike = unlikeLatest(rubrics);
  if (unlike.length === 0) return;
  const versions = await tx.$queryRaw<Latest[]>`
    SELECT v.id, v.body, v.frozen, coalesce((
      SELECT true FROM "Task" t WHERE t."goalVersionId" = v.id
        AND t."rubricId" = ANY(${unlike}::text[]) AND t.id <> ALL(${leaving}::text[]) LIMIT 1), false) AS taken
    FROM unnest(${goalIds}::text[]) goal,
      LATERAL (SELECT * FROM "GoalVersion" WHERE "goalId" = goal ORDER BY number DESC LIMIT 1) v`;

  const needsSubgoals = usesSubgoals(rubrics[0].rubric);
  const changes = versions.flatMap(({ id, taken, ...version }) => {
    const frozen = !needsSubgoals || (version.frozen && readGoal(version).subgoals.length > 0);
    return taken || frozen !== version.frozen ? [{ id, taken, frozen }] : [];
  });
  if (changes.length === 0) return;
  await tx.$executeRaw`
    WITH change AS (SELECT * FROM jsonb_to_recordset(${JSON.stringify(changes)}::jsonb) AS c(id text, taken boolean, frozen boolean)),
    kept AS (UPDATE "GoalVersion" v SET frozen = c.frozen FROM change c WHERE v.id = c.id AND NOT c.taken)
    INSERT INTO "GoalVersion" (id, "goalId", number, body, text, frozen)
    SELECT gen_random_uuid()::text, v."goalId", v.number + 1, v.body, v.text, c.frozen
    FROM change c JOIN "GoalVersion" v ON v.id = c.id WHERE c.taken`;
}
