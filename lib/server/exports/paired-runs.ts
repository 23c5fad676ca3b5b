import type { Turn } from "@/lib/domain/trajectory/turn";
import type { AcceptedPair, PairedRun } from "@/lib/formats/exporters/training/trl-preference";
import type { Project } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, sql } from "../db/client";
import { isExported } from "../pairs/current";
import { DEMO_NOTICE } from "./gold-runs";
import { runColumns, runPages, type RunRow, type RunSource } from "./run-pages";

type PairedRow = RunRow & { pairs: (Omit<AcceptedPair, "turn"> & { body: string })[] };

// By the gold's id, so that a task whose gold has changed since the export began gives nothing.
const source: RunSource<PairedRow> = {
  taskId: sql`(SELECT "taskId" FROM "Revision" WHERE id = wanted.id)`,
  read: (tx, ids) => tx.$queryRaw<PairedRow[]>`
    SELECT ${runColumns}, (
      SELECT coalesce(json_agg(json_build_object('step', p.step, 'kind', p.kind, 'grounded', p.grounded,
        'body', p.body) ORDER BY p.step, p.seq), '[]')
      FROM "Pair" p WHERE p."taskId" = t.id AND ${isExported}) AS pairs
    FROM "Task" t
    JOIN "GoalVersion" v ON v.id = t."goalVersionId"
    JOIN "Goal" g ON g.id = v."goalId"
    JOIN "Trajectory" j ON j.id = t."trajectoryId"
    WHERE t."goldId" = ANY(${ids}::text[])
    ORDER BY t.seq`,
};

async function hasImages(revisionIds: string[]): Promise<boolean> {
  const found = await db().$queryRaw<unknown[]>`
    SELECT 1 FROM "Task" t JOIN "TrajectoryImage" i ON i."trajectoryId" = t."trajectoryId"
    WHERE t."goldId" = ANY(${revisionIds}::text[]) AND cardinality(i."signalIds") = 0 LIMIT 1`;
  return found.length > 0;
}

export async function* pairedRuns(
  actor: Actor,
  project: Project,
  revisionIds: string[],
): AsyncGenerator<PairedRun> {
  const vision = await hasImages(revisionIds);
  for await (const rows of runPages(actor, project.id, source, revisionIds)) {
    for (const { trajectory, pairs } of rows) {
      yield {
        trajectory,
        vision,
        pairs: pairs.map(({ body, ...pair }) => ({ ...pair, turn: JSON.parse(body) as Turn })),
        demo: project.demoOf ? DEMO_NOTICE : undefined,
      };
    }
  }
}

export async function countExported(revisionIds: string[]): Promise<number> {
  const [{ pairs }] = await db().$queryRaw<[{ pairs: number }]>`
    SELECT count(*)::int AS pairs FROM "Task" t JOIN "Pair" p ON p."taskId" = t.id
    WHERE t."goldId" = ANY(${revisionIds}::text[]) AND ${isExported}`;
  return pairs;
}
