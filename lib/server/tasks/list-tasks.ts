import { requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, empty, sql } from "../db/client";
import type { Input, Output } from "../http/handler";
import { withheldTaskIds } from "../visibility/rule";
import { readTaskRows } from "./task-rows";

type Route = "GET /projects/{slug}/tasks";

export async function listTasks(
  actor: Actor,
  { slug, state, search, cursor = 0, limit }: Input<Route>,
): Promise<Output<Route>> {
  const project = await requireProject(db(), actor, slug, "lead");
  const withheld = await withheldTaskIds(db(), actor, project.id);
  const unnamed = project.settings.hideIdentifiers ? withheld : [];
  const text = search?.trim();
  const matching = text
    ? sql`AND (strpos(lower(g.text), lower(${text})) > 0 OR (strpos(lower(j."externalId"), lower(${text})) > 0 AND t.id <> ALL(${unnamed})))`
    : empty;
  const rest = sql`t.seq > ${cursor} ${state ? sql`AND t.state = ${state}` : empty} ${matching} ORDER BY t.seq LIMIT ${limit + 1}`;
  const rows = await readTaskRows(db(), project, withheld, rest);
  return { tasks: rows.slice(0, limit), next: rows.length > limit ? (rows[limit - 1]?.seq ?? null) : null };
}
