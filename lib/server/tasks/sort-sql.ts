import type { TaskSort } from "@/lib/domain/project/task-filter";
import { type Sql, sql } from "../db/client";
import { invalid } from "../http/problem";

interface Order {
  /** What comes before the order of import, lowest first. A whole number. */
  key?: Sql;
  newestFirst?: boolean;
}

const since = sql`round(date_part('epoch', t."stateSince") * 1000)`;

const orders: Record<TaskSort, Order> = {
  imported: {},
  newest: { newestFirst: true },
  priority: { key: sql`-t.priority` },
  moved: { key: sql`-${since}`, newestFirst: true },
  waiting: { key: since },
  longest: { key: sql`-j."stepCount"` },
  shortest: { key: sql`j."stepCount"` },
};

interface Paging {
  key: Sql;
  orderBy: Sql;
  /** The task comes after the cursor. */
  after: Sql;
}

/** A cursor holds the last row's place, not its id, so that a page stays put when that row changes. */
export function cursorOf({ key, seq }: { key: number | null; seq: number }): number | string {
  return key === null ? seq : `${key}_${seq}`;
}

export function pagingSql(sort: TaskSort, cursor: string | undefined): Paging {
  const { key, newestFirst } = orders[sort];
  const tie = newestFirst ? sql`t.seq DESC` : sql`t.seq`;
  const paging = { key: key ?? sql`NULL`, orderBy: key ? sql`${key}, ${tie}` : tie, after: sql`TRUE` };
  if (cursor === undefined) return paging;

  const [seq, value] = cursor.split("_").reverse();
  if ((value === undefined) !== (key === undefined)) throw invalid("cursor: It belongs to another sort.");
  const later = newestFirst ? sql`t.seq < ${seq}::bigint` : sql`t.seq > ${seq}::bigint`;
  const after = key ? sql`(${key} > ${value}::bigint OR (${key} = ${value}::bigint AND ${later}))` : later;
  return { ...paging, after };
}
