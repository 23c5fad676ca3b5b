import type { Cells } from "@/lib/domain/cells/cell";
import type { Provenance } from "@/lib/domain/review/provenance";
import type { AuditState } from "@/lib/domain/workflow/states";
import type { Actor } from "../auth/actor";
import { type Db, transaction } from "../db/client";
import { blindProblem, showMany } from "../visibility/rule";

export interface GoldRow {
  taskId: string;
  trajectoryId: string;
  audit: AuditState | null;
  cells: Cells;
  provenance: Provenance;
  approvedAt: Date;
  rubricId: string;
  goalId: string | null;
  goalBody: string;
  externalId: string;
  format: string;
  reasoned: string;
  body: string;
}

const PAGE_TASKS = 100;
const PAGE_BYTES = 2_000_000;

/** As many of the first revisions as fit a page, and at least one. */
async function fitPage(tx: Db, revisionIds: string[]): Promise<string[]> {
  const sizes = await tx.$queryRaw<{ id: string; bytes: number }[]>`
    SELECT wanted.id, coalesce((
      SELECT octet_length(j.body) + (SELECT coalesce(sum(octet_length(body)), 0) FROM "Step" WHERE "trajectoryId" = j.id)
      FROM "Revision" r JOIN "Task" t ON t.id = r."taskId" JOIN "Trajectory" j ON j.id = t."trajectoryId"
      WHERE r.id = wanted.id), 0)::int AS bytes
    FROM unnest(${revisionIds}::text[]) WITH ORDINALITY wanted(id, place) ORDER BY place`;
  let total = 0;
  return sizes
    .filter(({ bytes }, index) => (total += bytes) <= PAGE_BYTES || index === 0)
    .map(({ id }) => id);
}

function readGold(tx: Db, revisionIds: string[]): Promise<GoldRow[]> {
  return tx.$queryRaw<GoldRow[]>`
    SELECT r."taskId", t."trajectoryId", t.audit, r.cells, r.provenance, r."createdAt" AS "approvedAt", r."rubricId",
      g."externalId" AS "goalId", v.body AS "goalBody", j."externalId", j.format, j.reasoned, j.body
    FROM "Revision" r
    JOIN "Task" t ON t.id = r."taskId"
    JOIN "GoalVersion" v ON v.id = r."goalVersionId"
    JOIN "Goal" g ON g.id = v."goalId"
    JOIN "Trajectory" j ON j.id = t."trajectoryId"
    WHERE r.id = ANY(${revisionIds}::text[])
    ORDER BY t.seq`;
}

/** Revisions never change, so these pages are the gold of one moment. Each is one short transaction. */
export async function* goldPages(
  actor: Actor,
  projectId: string,
  revisionIds: string[],
): AsyncGenerator<GoldRow[]> {
  for (let next = 0; next < revisionIds.length;) {
    const { rows, taken } = await transaction(async (tx) => {
      const page = await fitPage(tx, revisionIds.slice(next, next + PAGE_TASKS));
      const rows = await readGold(tx, page);
      const taskIds = rows.map(({ taskId }) => taskId);
      // A pass claimed during the download. The headers have gone, so stopping is the only way to say so.
      if ((await showMany(tx, actor, projectId, taskIds)).length < taskIds.length) throw blindProblem();
      return { rows, taken: page.length };
    });
    next += taken;
    yield rows;
  }
}
