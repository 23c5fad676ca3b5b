import type { Cells } from "@/lib/domain/cells/cell";
import type { BlindPair } from "@/lib/domain/reports/agreement-ledger";
import { STANDING_STATUSES } from "@/lib/domain/workflow/states";
import { db } from "../db/client";
import { readGoal } from "../goals/body";
import { giveWay } from "../jobs/give-way";

interface PairRow {
  rubricId: string;
  goalVersionId: string;
  goalId: string;
  body: string;
  annotator: string;
  annotatorCells: Cells;
  annotatorGoalCells: Cells | null;
  reviewer: string;
  reviewerCells: Cells;
  reviewerGoalCells: Cells | null;
}

/** The first submissions of each task's standing annotator and reviewer, where both answered the same questions. */
export async function* blindPairs(
  projectId: string,
  withheld: string[],
  pageSize = 100,
): AsyncGenerator<BlindPair> {
  // From the reviewers' passes, so that adopted gold, which has none, costs nothing.
  const [{ ids }] = await db().$queryRaw<[{ ids: string[] }]>`
    SELECT coalesce(json_agg(t.id ORDER BY t.seq), '[]') AS ids
    FROM "Pass" p, LATERAL (SELECT * FROM "Task" WHERE id = p."taskId" LIMIT 1) t
    WHERE p.role = 'reviewer' AND p.status = ANY(${STANDING_STATUSES})
      AND t."projectId" = ${projectId} AND t.id <> ALL(${withheld}::text[])`;
  // The page is chosen before any cells are joined, so no query reads more than a page of them.
  for (let from = 0; from < ids.length; from += pageSize) {
    yield* (await pairsOf(ids.slice(from, from + pageSize))).map(toPair);
    await giveWay();
  }
}

function pairsOf(taskIds: string[]): Promise<PairRow[]> {
  return db().$queryRaw<PairRow[]>`
    SELECT a."rubricId", a."goalVersionId", v."goalId", v.body,
      a."userId" AS annotator, a.cells AS "annotatorCells", ga."firstCells" AS "annotatorGoalCells",
      r."userId" AS reviewer, r.cells AS "reviewerCells", gr."firstCells" AS "reviewerGoalCells"
    FROM "Task" t
    JOIN "Pass" pa ON pa."taskId" = t.id AND pa.role = 'annotator' AND pa.status = ANY(${STANDING_STATUSES})
    JOIN "Pass" pr ON pr."taskId" = t.id AND pr.role = 'reviewer' AND pr.status = ANY(${STANDING_STATUSES})
    JOIN "Revision" a ON a."passId" = pa.id AND a.number = 1
    JOIN "Revision" r ON r."passId" = pr.id AND r.number = 1
      AND r."goalVersionId" = a."goalVersionId" AND r."rubricId" = a."rubricId"
    JOIN "GoalVersion" v ON v.id = a."goalVersionId"
    LEFT JOIN "GoalAnswer" ga ON ga."goalVersionId" = v.id AND ga."userId" = a."userId"
    LEFT JOIN "GoalAnswer" gr ON gr."goalVersionId" = v.id AND gr."userId" = r."userId"
    WHERE t.id = ANY(${taskIds}) ORDER BY t.seq`;
}

function toPair(row: PairRow): BlindPair {
  return {
    rubricId: row.rubricId,
    goalVersionId: row.goalVersionId,
    goal: { id: row.goalId, subgoals: readGoal(row).subgoals },
    annotator: { userId: row.annotator, cells: row.annotatorCells, goalCells: row.annotatorGoalCells ?? {} },
    reviewer: { userId: row.reviewer, cells: row.reviewerCells, goalCells: row.reviewerGoalCells ?? {} },
  };
}
