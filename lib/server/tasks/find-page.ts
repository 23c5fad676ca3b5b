import type { TaskFilter } from "@/lib/contracts/task-filter";
import { FILTER_KEYS, type TaskSort } from "@/lib/domain/project/task-filter";
import { sumOf } from "@/lib/domain/sums";
import { TASK_STATES } from "@/lib/domain/workflow/states";
import { db, join, type Sql, sql } from "../db/client";
import { runtime } from "../runtime/current";
import { countByState } from "./counts";
import { taskTables } from "./filter-sql";
import { INDEXED_SORTS, type IndexedSort } from "./indexed-sorts";
import type { Scope } from "./scope";
import { slicesOf } from "./slices";
import { byPlace, type Place, SORTS } from "./sort-sql";

interface Found {
  total: number;
  before: number;
  places: (Place & { id: string })[];
}

const placed = (sort: TaskSort): Sql =>
  sql`t.id, (${SORTS[sort].key})::bigint AS key, ${SORTS[sort].tie} AS tie`;

/** Tests each of the project's tasks once. */
async function byScan(
  { within, matches }: Scope,
  sort: TaskSort,
  from: Place | null,
  limit: number,
): Promise<Found> {
  const after = from ? sql`(key, tie) > (${from.key}::bigint, ${from.tie}::bigint)` : sql`TRUE`;
  const found: Found = { total: 0, before: 0, places: [] };
  // PostgreSQL holds up no save meanwhile, and joins a whole project far faster than its slices.
  for await (const where of runtime().config.databaseUrl ? [within] : slicesOf(within)) {
    const [part] = await db().$queryRaw<[Found]>`
      WITH matching AS MATERIALIZED (SELECT ${placed(sort)} FROM ${taskTables} WHERE ${where} AND ${matches})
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

/** Merges the first rows of each state from an index, and so reads no task past the page. */
async function byIndex(
  { project, within }: Scope,
  { state: only }: TaskFilter,
  [sort, { order, split }]: [TaskSort, IndexedSort],
  from: Place | null,
  limit: number,
): Promise<Found> {
  const counts = await countByState(db(), project.id);
  const states = TASK_STATES.filter((state) => counts[state] > 0 && state === (only ?? state));
  const { before, after } = from ? split(from) : { before: [sql`FALSE`], after: [sql`TRUE`] };
  const inStates = (ranges: Sql[], read: (rows: Sql) => Sql): Sql =>
    sql`unnest(${states}::text[]) s (state), LATERAL (${join(
      ranges.map((range) => sql`(${read(sql`"Task" t WHERE ${within} AND t.state = s.state AND ${range}`)})`),
      " UNION ALL ",
    )}) found`;
  const [found] = await db().$queryRaw<[Omit<Found, "total">]>`
    SELECT (SELECT count(*)::int FROM ${inStates(before, (rows) => sql`SELECT 1 FROM ${rows} OFFSET 0`)}) AS before,
      (SELECT coalesce(json_agg(page), '[]') FROM (
        SELECT found.* FROM ${inStates(after, (rows) => sql`SELECT ${placed(sort)} FROM ${rows} ORDER BY ${order} LIMIT ${limit}`)}
        ORDER BY key, tie LIMIT ${limit}) page) AS places`;
  return { ...found, total: sumOf(states, (state) => counts[state]) };
}

/** Counts the matches, and finds the first `limit` of them after a place. */
export function findPage(
  scope: Scope,
  filter: TaskFilter,
  sort: TaskSort,
  from: Place | null,
  limit: number,
): Promise<Found> {
  const index = INDEXED_SORTS[sort];
  const byStateAlone = FILTER_KEYS.every((key) => key === "state" || !filter[key]);
  return index && byStateAlone
    ? byIndex(scope, filter, [sort, index], from, limit)
    : byScan(scope, sort, from, limit);
}
