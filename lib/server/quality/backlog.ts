import type { Queue } from "@/lib/domain/quality/facts";
import type { Backlog } from "@/lib/domain/quality/flow-report";
import type { QualityFilter } from "@/lib/domain/quality/selection";
import { sumOf } from "@/lib/domain/sums";
import type { TaskState } from "@/lib/domain/workflow/states";
import { db, empty, type Sql, sql } from "../db/client";
import { inProject } from "../workflow/queue-sql";
import type { QualityScope } from "./scope";

/** The queue that a task `t` is in: its state, or `audit` for gold that waits for one. */
export const queueOf = sql`CASE WHEN t.state = 'approved' THEN 'audit' ELSE t.state END`;

/** The tasks `t` with work still to do on them. Time and person do not apply to what nobody has done yet. */
export function unfinished({ project, withheld }: QualityScope, { policy, rubric }: QualityFilter): Sql {
  return sql`${inProject(project.id)} AND t.state <> 'archived'
    AND (t.state <> 'approved' OR t.audit = 'waiting') AND t.id <> ALL(${withheld}::text[])
    ${policy ? sql`AND (SELECT "policyName" FROM "Trajectory" WHERE id = t."trajectoryId") = ${policy}` : empty}
    ${rubric ? sql`AND t."rubricId" = (SELECT id FROM "RubricVersion" WHERE "projectId" = ${project.id} AND number = ${rubric})` : empty}`;
}

export async function readBacklog(scope: QualityScope, filter: QualityFilter): Promise<Backlog> {
  const rows = await db().$queryRaw<
    { queue: Queue | TaskState; depth: number; oldestMs: number; overdue: number }[]
  >`
    SELECT ${queueOf} AS queue, count(*)::int AS depth,
      greatest(0, extract(epoch FROM now() - min(t."stateSince")) * 1000)::float8 AS "oldestMs",
      count(*) FILTER (WHERE t."stateSince" < now() - make_interval(hours => ${scope.project.settings.overdueHours}::int))::int AS overdue
    FROM "Task" t WHERE ${unfinished(scope, filter)} GROUP BY 1`;
  return {
    queues: Object.fromEntries(rows.map(({ queue, ...counts }) => [queue, counts])),
    remaining: sumOf(rows, ({ queue, depth }) => (queue === "audit" ? 0 : depth)),
  };
}
