import type { BulkAction } from "@/lib/contracts/task-list";
import { possibleActions } from "@/lib/domain/workflow/lead-moves";
import type { Skipped } from "@/lib/domain/workflow/skipped";
import type { AuditState, LeadAction, PassStatus, TaskState } from "@/lib/domain/workflow/states";
import type { Actor } from "../../auth/actor";
import { db, type Sql, sql } from "../../db/client";
import type { Input } from "../../http/handler";
import { openScope, type Scope } from "../scope";

type Request = Input<"POST /projects/{slug}/tasks/bulk/preview">;

export async function openSelection(
  actor: Actor,
  { slug, ids, filter, acknowledge }: Request,
): Promise<Scope> {
  const scope = await openScope(actor, slug, filter ?? {}, acknowledge);
  return ids ? { ...scope, within: sql`${scope.within} AND t.id = ANY(${ids}::text[])` } : scope;
}

/** As much of a task as says which actions it allows. */
export interface Standing {
  state: TaskState;
  audit: AuditState | null;
  /** The status of the pass that holds it or, with no holder, of any other. */
  pass: PassStatus | null;
  blind: boolean;
}

export const standingSql = ({ withheld }: Scope): Sql => sql`t.state, t.audit,
  (SELECT (array_agg(status ORDER BY "dueAt" NULLS LAST))[1] FROM "Pass" WHERE "taskId" = t.id) AS pass,
  t.id = ANY(${withheld}::text[]) AS blind`;

const IMPOSSIBLE: Record<LeadAction, string> = {
  release: "Nobody holds it.",
  reassign: "It has no blind pass waiting or under way.",
  escalate: "It is not in comparison, rework or gold.",
  reopen: "No work has been done on it.",
  archive: "It is archived already.",
};

/** Spares a transaction for each task that the workflow would refuse anyway. */
export function whySkipped(action: BulkAction, { state, audit, pass, blind }: Standing): string | null {
  if (action === "prioritise") return null;
  if (blind) return "You hold an open blind pass on it or its goal.";
  const passes = pass
    ? [{ id: "", userId: "", role: "annotator" as const, status: pass, dueAt: null, submissions: 0 }]
    : [];
  const flow = { state, audit, passes, resumeState: null, round: 0, finding: null, exposed: [] };
  return possibleActions(flow).includes(action) ? null : IMPOSSIBLE[action];
}

export async function unknownIds({ project }: Scope, ids: string[] = []): Promise<Skipped> {
  const [{ count }] = await db().$queryRaw<[{ count: number }]>`
    SELECT count(DISTINCT given)::int FROM unnest(${ids}::text[]) given
    WHERE NOT EXISTS (SELECT 1 FROM "Task" WHERE id = given AND "projectId" = ${project.id} AND "onlyFor" IS NULL)`;
  return count > 0 ? [{ reason: "This project has no such task.", count }] : [];
}
