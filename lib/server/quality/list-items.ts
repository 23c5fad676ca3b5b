import type { QualityItem } from "@/lib/contracts/quality";
import { itemCells } from "@/lib/domain/quality/item-cells";
import { selectItems } from "@/lib/domain/quality/select-items";
import { PERSON_MEASURES, UNREVEALING } from "@/lib/domain/quality/selection";
import { sumOf } from "@/lib/domain/sums";
import type { Actor } from "../auth/actor";
import { db, sql, transaction } from "../db/client";
import { pageAt } from "../db/paging";
import type { Input, Output } from "../http/handler";
import { invalid } from "../http/problem";
import { couldLabel } from "../tasks/scope";
import { showMany, wouldExposeProblem } from "../visibility/rule";
import { queueOf, unfinished } from "./backlog";
import { namesOf } from "./get-quality";
import { readHistories } from "./histories";
import { paced } from "./paced";
import { openQuality, type QualityScope } from "./scope";

type Route = "GET /projects/{slug}/quality/items";

const CELLS_AN_ITEM = 30;

interface Found extends Omit<Output<Route>, "items"> {
  items: { id: string; people: string[]; at: number; total: number; n: number; pass?: QualityItem["pass"] }[];
}

/** A page past the end is the last page, since a list can shrink under its reader. */
function turnTo(
  input: Input<Route>,
  count: number,
): Pick<Found, "count" | "page" | "pages" | "next"> & { skip: number } {
  const pages = Math.max(1, Math.ceil(count / input.limit));
  const { skip, next } = pageAt(input, (Math.min(input.page, pages) - 1) * input.limit, count);
  return { count, page: Math.floor(skip / input.limit) + 1, pages, skip, next };
}

/** The longest waiting first, each with its wait so far as its total. */
async function findWaiting(scope: QualityScope, input: Input<Route>): Promise<Found> {
  const waiting = sql`"Task" t WHERE ${unfinished(scope, input)} AND ${queueOf} = ${input.queue}`;
  const [{ n }] = await db().$queryRaw<[{ n: number }]>`SELECT count(*)::int AS n FROM ${waiting}`;
  const { skip, ...paging } = turnTo(input, n);
  const rows = await db().$queryRaw<{ id: string; since: Date }[]>`
    SELECT t.id, t."stateSince" AS since FROM ${waiting} ORDER BY t."stateSince", t.seq LIMIT ${input.limit} OFFSET ${skip}`;
  const items = rows.map(({ id, since }) => ({
    id,
    people: [],
    at: +since,
    total: Math.max(0, Date.now() - +since),
    n: 1,
  }));
  return { ...paging, total: n, n, items };
}

async function findCounted({ view }: QualityScope, input: Input<Route>): Promise<Found> {
  const counted = await paced(selectItems(view, input));
  const listed = input.all ? counted : counted.filter(({ total }) => total !== 0);
  const { skip, ...paging } = turnTo(input, listed.length);
  return {
    ...paging,
    total: sumOf(counted, ({ total }) => total),
    n: sumOf(counted, ({ n }) => n),
    items: listed.slice(skip, skip + input.limit).map(({ task, ...item }) => ({ id: task.id, ...item })),
  };
}

/** Warns a lead who could still label one of these tasks, and records that they saw them. */
function show(actor: Actor, projectId: string, ids: string[], acknowledged: boolean): Promise<string[]> {
  return transaction(async (tx) => {
    const atStake = await tx.$queryRaw<unknown[]>`
      SELECT 1 FROM "Task" t WHERE t.id = ANY(${ids}::text[]) AND ${couldLabel(actor, projectId)} LIMIT 1`;
    if (atStake.length > 0 && !acknowledged) throw wouldExposeProblem();
    return showMany(tx, actor, projectId, ids);
  });
}

export async function listItems(actor: Actor, input: Input<Route>): Promise<Output<Route>> {
  const scope = await openQuality(actor, input.slug, input);
  const { of } = input;
  const field = scope.view.fields.all.find(({ id }) => id === input.field)?.field;
  if (of === "answers" && !field)
    throw invalid("Give `field`, the id of a compared field, such as step.label.");
  if ((of === "wait" || of === "queue") && !input.queue) throw invalid("Give `queue`.");
  if (PERSON_MEASURES.some((each) => each === of) && !input.who) throw invalid("Give `who`, a user's id.");

  const { items, ...found } = await (of === "queue" ? findWaiting : findCounted)(scope, input);
  const ids = [...new Set(items.map(({ id }) => id))];
  const revealing = !UNREVEALING.includes(of);
  const shown = revealing ? await show(actor, scope.project.id, ids, input.acknowledge) : ids;
  const histories = revealing ? await readHistories(db(), shown) : [];
  const nameOf = await namesOf(items.flatMap(({ people }) => people));
  const tasks = await db().$queryRaw<{ taskId: string; trajectoryId: string; goal: string }[]>`
    SELECT t.id AS "taskId", (SELECT left("externalId", 200) FROM "Trajectory" WHERE id = t."trajectoryId") AS "trajectoryId",
      (SELECT left(text, 200) FROM "GoalVersion" WHERE id = t."goalVersionId") AS goal
    FROM "Task" t WHERE t.id = ANY(${shown}::text[])`;

  return {
    ...found,
    items: items.flatMap(({ id, people, at, ...counts }) => {
      const task = tasks.find(({ taskId }) => taskId === id);
      if (!task) return [];
      const history = histories.find((each) => each.id === id);
      const cells = history ? itemCells(history, people, input, field, input.all) : [];
      const some = {
        cells: cells.slice(0, CELLS_AN_ITEM),
        moreCells: Math.max(0, cells.length - CELLS_AN_ITEM),
      };
      return { ...task, people: people.map(nameOf), at: new Date(at).toISOString(), ...counts, ...some };
    }),
  };
}
