import type { Cells } from "@/lib/domain/cells/cell";
import type { Provenance } from "@/lib/domain/review/provenance";
import type { AuditState } from "@/lib/domain/workflow/states";
import type { Actor } from "../auth/actor";
import { type Db, transaction } from "../db/client";
import { blindProblem, showMany } from "../visibility/rule";

export interface GoldRow {
  trajectoryId: string;
  audit: AuditState | null;
  cells: Cells;
  provenance: Provenance;
  approvedAt: Date;
  rubricId: string;
  goalId: string | null;
  goalBody: string;
  externalId: string;
  reasoned: string;
  body: string;
}

const PAGE_TASKS = 100;
const PAGE_BYTES = 2_000_000;

/** As many of the first tasks as fit a page, and at least one. */
async function fitPage(tx: Db, taskIds: string[]): Promise<string[]> {
  const sizes = await tx.$queryRaw<{ id: string; bytes: number }[]>`
    SELECT wanted.id, coalesce((
      SELECT octet_length(j.body) + (SELECT coalesce(sum(octet_length(body)), 0) FROM "Step" WHERE "trajectoryId" = j.id)
      FROM "Task" t JOIN "Trajectory" j ON j.id = t."trajectoryId" WHERE t.id = wanted.id), 0)::int AS bytes
    FROM unnest(${taskIds}::text[]) WITH ORDINALITY wanted(id, place) ORDER BY place`;
  let total = 0;
  return sizes
    .filter(({ bytes }, index) => (total += bytes) <= PAGE_BYTES || index === 0)
    .map(({ id }) => id);
}

function readGold(tx: Db, taskIds: string[]): Promise<GoldRow[]> {
  return tx.$queryRaw<GoldRow[]>`
    SELECT t."trajectoryId", t.audit, r.cells, r.provenance, r."createdAt" AS "approvedAt", r."rubricId",
      g."externalId" AS "goalId", v.body AS "goalBody", j."externalId", j.reasoned, j.body
    FROM "Task" t
    JOIN "Revision" r ON r.id = t."goldId"
    JOIN "GoalVersion" v ON v.id = r."goalVersionId"
    JOIN "Goal" g ON g.id = v."goalId"
    JOIN "Trajectory" j ON j.id = t."trajectoryId"
    WHERE t.id = ANY(${taskIds}::text[]) AND t.state = 'approved'
    ORDER BY t.seq`;
}

/** The gold of those tasks that still have it. Each page is one short transaction. */
export async function* goldPages(
  actor: Actor,
  projectId: string,
  taskIds: string[],
): AsyncGenerator<GoldRow[]> {
  for (let next = 0; next < taskIds.length;) {
    const { rows, taken } = await transaction(async (tx) => {
      const page = await fitPage(tx, taskIds.slice(next, next + PAGE_TASKS));
      const shown = await showMany(tx, actor, projectId, page);
      // A pass claimed during the download. The headers have gone, so stopping is the only way to say so.
      if (shown.length < page.length) throw blindProblem();
      return { rows: await readGold(tx, shown), taken: page.length };
    });
    next += taken;
    yield rows;
  }
}
