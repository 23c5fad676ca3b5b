import type { TaskHistory } from "@/lib/domain/quality/history";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { STANDING_STATUSES } from "@/lib/domain/workflow/states";
import { type Db, type Sql, sql } from "../db/client";
import { readGoal } from "../goals/body";

const ms = (column: Sql): Sql => sql`(extract(epoch FROM ${column}) * 1000)::float8`;

type Row = Omit<TaskHistory, "subgoals" | "rubric" | "rubricNumber"> & { body: string; rubricId: string };

/** The standing work on these tasks, read in one statement so that it is of one moment. Tasks with none are left out. */
export async function readHistories(tx: Db, taskIds: string[]): Promise<TaskHistory[]> {
  // Each lookup is a subquery by an index, as the embedded database plans joins without statistics.
  const rows = await tx.$queryRaw<Row[]>`
    SELECT t.id, t.seq, t.state, t.round, t.audit, work.*, v."goalId" AS goal, v.body,
      j."policyName" AS policy, j."stepCount" AS steps, ${ms(sql`j."createdAt"`)} AS "importedAt",
      ARRAY(
        SELECT json_build_object('at', ${ms(sql`"createdAt"`)}, 'type', type, 'from', data->>'from') FROM "Event"
        WHERE "taskId" = t.id AND (data->>'from' IS NOT NULL OR type = 'audit-drawn') ORDER BY id) AS moves
    FROM unnest(${taskIds}::text[]) wanted(id),
    LATERAL (SELECT * FROM "Task" WHERE id = wanted.id LIMIT 1) t,
    LATERAL (SELECT "policyName", "stepCount", "createdAt" FROM "Trajectory" WHERE id = t."trajectoryId" LIMIT 1) j,
    LATERAL (
      WITH submitted AS MATERIALIZED (
        SELECT p.role, p."createdAt" AS claimed, r.* FROM "Pass" p,
        LATERAL (SELECT * FROM "Revision" WHERE "passId" = p.id AND number = 1 LIMIT 1) r
        WHERE p."taskId" = t.id AND p.status = ANY(${STANDING_STATUSES})),
      latest AS (SELECT "rubricId", "goalVersionId" FROM submitted ORDER BY seq DESC LIMIT 1),
      -- Someone who takes up their pass again under a new rubric or goal gave their blind answers to other questions.
      blind AS MATERIALIZED (SELECT * FROM submitted JOIN latest USING ("rubricId", "goalVersionId"))
      SELECT "rubricId", "goalVersionId" AS "goalVersion",
        ARRAY(
          SELECT json_build_object('user', b."userId", 'role', b.role, 'ms', b."activeMs", 'cells', b.cells,
            'at', ${ms(sql`b."createdAt"`)}, 'claimedAt', ${ms(sql`b.claimed`)},
            'goalCells', coalesce((SELECT "firstCells" FROM "GoalAnswer"
              WHERE "goalVersionId" = b."goalVersionId" AND "userId" = b."userId"), '{}'))
          FROM blind b ORDER BY b.seq) AS passes,
        (SELECT json_build_object('at', ${ms(sql`"createdAt"`)}, 'decision', decision, 'rows', ARRAY(
            SELECT json_build_object('path', e->'path', 'status', e->'status') FROM jsonb_array_elements(rows) e))
          FROM "Verdict" WHERE "passId" = (SELECT "passId" FROM blind WHERE role = 'reviewer' LIMIT 1)
          ORDER BY seq LIMIT 1) AS verdict,
        (SELECT json_build_object('cells', cells, 'via', provenance->>'via',
            'final', coalesce((SELECT cells FROM "Revision" WHERE id = t."goldId"), cells))
          FROM "Revision" WHERE "taskId" = t.id AND number = 0 AND seq < (SELECT max(seq) FROM blind WHERE role = 'auditor')
          ORDER BY seq DESC LIMIT 1) AS audited,
        (SELECT ${ms(sql`min("createdAt")`)} FROM "Revision"
          WHERE "taskId" = t.id AND number = 0 AND seq > (SELECT max(seq) FROM blind WHERE role <> 'auditor')) AS "approvedAt"
      FROM latest) work,
    LATERAL (SELECT "goalId", body FROM "GoalVersion" WHERE id = work."goalVersion" LIMIT 1) v`;

  const versions = await tx.rubricVersion.findMany({
    where: { id: { in: [...new Set(rows.map(({ rubricId }) => rubricId))] } },
  });
  return rows.map(({ body, rubricId, ...row }) => {
    const { number, definition } = versions.find(({ id }) => id === rubricId)!;
    return {
      ...row,
      subgoals: readGoal({ body }).subgoals,
      rubric: definition as Rubric,
      rubricNumber: number,
    };
  });
}
