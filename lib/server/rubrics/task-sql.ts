import type { Project } from "../auth/access";
import { type Sql, sql } from "../db/client";
import { eligible } from "../workflow/queue-sql";

// Conditions on a task `t`.

/** Nobody has started it. A reservation that ran out is no start. */
const unstarted = sql`(coalesce(t."resumeState", t.state) IN ('queued', 'needs_goal')
  AND NOT EXISTS (SELECT 1 FROM "Pass" p WHERE p."taskId" = t.id AND p.status <> 'lapsed'))`;

/** It takes a new version by itself. One in a pilot waits, so that everyone's copy asks the same questions. */
export const untouched = sql`(${unstarted} AND t.id NOT IN (SELECT unnest("taskIds") FROM "Pilot" WHERE stage = 'labeling'))`;

/** It keeps its version until a lead starts it again. One that is flagged or archived counts once it is restored. */
export const started = sql`(t.state NOT IN ('flagged', 'archived') AND NOT ${unstarted})`;

/** Started again, it could not be finished: whoever checked it or has seen its labels is no longer blind. */
export function stranded({ id, workflow, settings }: Pick<Project, "id" | "workflow" | "settings">): Sql {
  const user = sql`m."userId"`;
  const annotates = sql`('annotator' = ANY(m.roles) AND (${eligible(user, "annotator")} OR EXISTS (
    SELECT 1 FROM "Pass" p WHERE p."taskId" = t.id AND p."userId" = ${user} AND p.role = 'annotator' AND p.submissions > 0)))`;
  const reviews = sql`('reviewer' = ANY(m.roles) AND ${eligible(user, "reviewer")})`;
  const count = (condition: Sql): Sql => sql`count(*) FILTER (WHERE ${condition})`;
  const enough =
    workflow === "review"
      ? sql`${count(sql`annotates`)} > 0 AND ${count(sql`reviews`)} > 0 AND ${count(sql`annotates OR reviews`)} > 1`
      : sql`${count(sql`annotates`)} >= ${workflow === "overlap" ? settings.overlapAnnotators : 1}`;
  return sql`(SELECT NOT (${enough}) FROM (
    SELECT ${annotates} AS annotates, ${reviews} AS reviews FROM "Member" m
    WHERE m."projectId" = ${id} AND m.standing = 'active' OFFSET 0) team)`;
}
