import type { TaskFilter } from "@/lib/contracts/task-filter";
import type { Project } from "../auth/access";
import { join, type Sql, sql } from "../db/client";

/**
 * A condition over a task `t`, its trajectory `j` and its goal version `g`.
 * Nothing that the caller is blind to decides whether one of the `withheld` tasks matches.
 */
export function filterSql(project: Project, withheld: string[], filter: TaskFilter): Sql {
  const unnamed = project.settings.hideIdentifiers ? withheld : [];
  const text = filter.search?.trim();
  const conditions = [sql`TRUE`];
  if (filter.state) conditions.push(sql`t.state = ${filter.state}`);
  if (filter.policy) conditions.push(sql`j."policyName" = ${filter.policy} AND t.id <> ALL(${unnamed})`);
  if (text) {
    conditions.push(
      sql`(strpos(lower(g.text), lower(${text})) > 0 OR (strpos(lower(j."externalId"), lower(${text})) > 0 AND t.id <> ALL(${unnamed})))`,
    );
  }
  return join(conditions, " AND ");
}
