import type { TaskSort } from "@/lib/domain/project/task-filter";
import type { Actor } from "../auth/actor";
import { db, type Sql, sql, transaction } from "../db/client";
import type { Input, Output } from "../http/handler";
import { showMany } from "../visibility/rule";
import { taskTables } from "./filter-sql";
import { openScope, type Scope } from "./scope";
import { slicesOf } from "./slices";
import { afterCursor, byPlace, cursorOf, type Place, SORTS } from "./sort-sql";
import { type ListedTask, readTaskRows } from "./task-rows";

type Route = "GET /projects/{slug}/tasks";

const PAGE_BYTES = 95_000;

/** Long ids and goals make a page shorter, not heavier. */
function fitPage(rows: ListedTask[]): ListedTask[] {
  let bytes = 0;
  return rows.filter(
    (row, index) => (bytes += Buffer.byteLength(JSON.stringify(row))) <= PAGE_BYTES || !index,
  );
}

interface Found {
  total: number;
  before: number;
  places: (Place & { id: string })[];
}

/** Counts the matches and finds the first `limit` after the cursor, testing each task once. */
async function find({ within, matches }: Scope, sort: TaskSort, after: Sql, limit: number): Promise<Found> {
  const found: Found = { total: 0, before: 0, places: [] };
  for await (const where of slicesOf(within)) {
    const [part] = await db().$queryRaw<[Found]>`
      WITH matching AS MATERIALIZED (
        SELECT t.id, (${SORTS[sort].key})::bigint AS key, ${SORTS[sort].tie} AS tie
        FROM ${taskTables} WHERE ${where} AND ${matches})
      SELECT count(*)::int AS total, count(*) FILTER (WHERE NOT ${after})::int AS before,
        (SELECT coalesce(json_agg(page), '[]')
         FROM (SELECT * FROM matching WHERE ${after} ORDER BY key, tie LIMIT ${limit}) page) AS places
      FROM matching`;
    found.total += part.total;
    found.before += part.before;
    found.places = [...found.places, ...part.places].sort(byPlace).slice(0, limit);
  }
  return found;
}

export async function listTasks(
  actor: Actor,
  { slug, sort, cursor, limit, acknowledge, ...filter }: Input<Route>,
): Promise<Output<Route>> {
  const scope = await openScope(actor, slug, filter, acknowledge);
  const { project, withheld, revealing } = scope;
  const { places, ...counts } = await find(scope, sort, afterCursor(sort, cursor), limit + 1);

  const ids = places.slice(0, limit).map(({ id }) => id);
  const inOrder = sql`t.id = ANY(${ids}::text[]) ORDER BY array_position(${ids}::text[], t.id)`;
  const rows = fitPage(await readTaskRows(db(), project, withheld, inOrder));
  const page = rows.map(({ id }) => id);
  const shown = revealing ? await transaction((tx) => showMany(tx, actor, project.id, page)) : page;
  const last = places.find(({ id }) => id === page.at(-1));
  return {
    ...counts,
    tasks: rows.filter(({ id }) => shown.includes(id)),
    next: last && last !== places.at(-1) ? cursorOf(sort, last) : null,
    withheld: withheld.length,
  };
}
