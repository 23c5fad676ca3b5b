import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, type Sql, sql } from "../db/client";
import { showCount } from "../tasks/scope";
import { withheldTaskIds } from "../visibility/rule";
import { inProject } from "../workflow/queue-sql";

export interface SeenPairs {
  project: Project;
  withheld: number;
  /** The tasks `t` whose pairs the lead may see. */
  seen: Sql;
}

/** That a step has a pair gives its label away, so this is a view of all the gold. */
export async function openPairs(actor: Actor, slug: string, acknowledged: boolean): Promise<SeenPairs> {
  const project = await requireProject(db(), actor, slug, "lead");
  await showCount(actor, project, { state: "approved" }, sql`TRUE`, acknowledged);
  const withheld = await withheldTaskIds(db(), actor, project.id);
  const seen = sql`${inProject(project.id)} AND t.id <> ALL(${withheld}::text[])`;
  return { project, withheld: withheld.length, seen };
}
