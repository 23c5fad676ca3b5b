import type { Actor } from "../auth/actor";
import { db, type Sql, sql } from "../db/client";
import type { Input, Output } from "../http/handler";
import { contains, involved, taskTables } from "./filter-sql";
import { couldLabel, openScope, type Scope } from "./scope";
import { inProject } from "../workflow/queue-sql";

type Route = "GET /projects/{slug}/tasks/suggestions";

/** Reading every run's metadata would hold the database up. Ids are random, so their order gives a fair sample. */
const sample = sql`ORDER BY t.id LIMIT 2000`;

/** A query for `value` and `label`, in the order to offer them. */
function optionsSql(actor: Actor, { project, withheld }: Scope, { of, key, text }: Input<Route>): Sql {
  const all = inProject(project.id);
  const seen = sql`${all} AND t.id <> ALL(${withheld}::text[])`;
  const named = (table: Sql, where: Sql, order: Sql): Sql => sql`
    SELECT n.id AS value, n.name AS label FROM ${table} n
    WHERE ${where} AND (n.id = ${text} OR ${contains(sql`n.name`, text)}) ORDER BY ${order}`;
  const commonest = (values: Sql): Sql => sql`
    SELECT value, value AS label FROM (${values}) found(value)
    WHERE length(value) <= 500 AND ${contains(sql`value`, text)} GROUP BY value ORDER BY count(*) DESC, value`;

  if (of === "import")
    return named(sql`"Import"`, sql`n."projectId" = ${project.id}`, sql`n."createdAt" DESC`);
  if (of === "person") {
    const known = sql`(EXISTS (SELECT 1 FROM "Member" m WHERE m."projectId" = ${project.id} AND m."userId" = n.id)
      OR EXISTS (SELECT 1 FROM "Pass" p JOIN "Task" t ON t.id = p."taskId" WHERE p."userId" = n.id AND ${seen} AND ${involved}))`;
    return named(sql`"User"`, known, sql`lower(n.name)`);
  }
  if (of === "policy") {
    const where = project.settings.hideIdentifiers ? seen : all;
    return commonest(sql`SELECT j."policyName" FROM ${taskTables} WHERE ${where}`);
  }
  if (key === undefined) {
    return commonest(
      sql`SELECT jsonb_object_keys(facets) FROM "Trajectory"
        WHERE id = ANY(ARRAY(SELECT t."trajectoryId" FROM "Task" t WHERE ${seen} ${sample}))`,
    );
  }
  // A value can give a run's answer away, and a suggestion records no exposure.
  const value = sql`j.facets ->> ${key}::text`;
  return commonest(sql`SELECT ${value} FROM ${taskTables}
    WHERE ${seen} AND ${contains(value, text)} AND NOT ${couldLabel(actor, project.id)} ${sample}`);
}

export async function suggestValues(actor: Actor, input: Input<Route>): Promise<Output<Route>> {
  const options = optionsSql(actor, await openScope(actor, input.slug, {}), input);
  return { options: await db().$queryRaw<Output<Route>["options"]>`${options} LIMIT 50` };
}
