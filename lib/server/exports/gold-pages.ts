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

interface Candidate {
  id: string;
  seq: number;
  bytes: number;
}

/** The next approved tasks: at least one, and no more than fit the page. */
async function nextTasks(tx: Db, projectId: string, after: number, blind: string[]): Promise<Candidate[]> {
  const candidates = await tx.$queryRaw<Candidate[]>`
    SELECT t.id, t.seq,
      ((SELECT octet_length(body) FROM "Trajectory" WHERE id = t."trajectoryId")
        + (SELECT coalesce(sum(octet_length(body)), 0) FROM "Step" WHERE "trajectoryId" = t."trajectoryId"))::int AS bytes
    FROM (
      SELECT id, seq, "trajectoryId" FROM "Task"
      WHERE "projectId" = ${projectId} AND seq > ${after} AND state = 'approved' AND id <> ALL(${blind}::text[])
      ORDER BY seq LIMIT ${PAGE_TASKS}) t
    ORDER BY t.seq`;
  let bytes = 0;
  return candidates.filter((task, index) => (bytes += task.bytes) <= PAGE_BYTES || index === 0);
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

/** A project's gold in the order of import, but for the `blind` tasks. Each page is one short transaction. */
export async function* goldPages(
  actor: Actor,
  projectId: string,
  blind: string[],
): AsyncGenerator<GoldRow[]> {
  for (let after = 0; ;) {
    const page = await transaction(async (tx) => {
      const tasks = await nextTasks(tx, projectId, after, blind);
      const last = tasks.at(-1);
      if (!last) return null;
      const shown = await showMany(
        tx,
        actor,
        projectId,
        tasks.map(({ id }) => id),
      );
      // A pass claimed during the download. The headers have gone, so stopping is the only way to say so.
      if (shown.length < tasks.length) throw blindProblem();
      return { rows: await readGold(tx, shown), last: last.seq };
    });
    if (!page) return;
    after = page.last;
    yield page.rows;
  }
}
