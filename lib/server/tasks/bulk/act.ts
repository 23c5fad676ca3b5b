import { holderOf, Refusal } from "@/lib/domain/workflow/flow";
import { addSkipped } from "@/lib/domain/workflow/skipped";
import type { LeadAction } from "@/lib/domain/workflow/states";
import type { Actor } from "../../auth/actor";
import { db, transaction } from "../../db/client";
import type { Input, Output } from "../../http/handler";
import { invalid } from "../../http/problem";
import { giveWay } from "../../jobs/give-way";
import { showMany } from "../../visibility/rule";
import { loadTeam, lockTask } from "../../workflow/load-task";
import { taskTables } from "../filter-sql";
import { leadActs } from "../lead-actions";
import type { Scope } from "../scope";
import { slicesOf } from "../slices";
import { prioritise } from "./prioritise";
import { openSelection, type Standing, standingSql, unknownIds, whySkipped } from "./selection";

type Route = "POST /projects/{slug}/tasks/bulk";
type Picked = Standing & { id: string; seq: number };

const WORK_MS = 2000;
const PRIORITIES_AT_ONCE = 200;

async function pick(scope: Scope, cursor: number, limit: number): Promise<Picked[]> {
  const found: Picked[] = [];
  for await (const where of slicesOf(scope.within, cursor)) {
    const part = await db().$queryRaw<Picked[]>`
      SELECT t.id, t.seq, ${standingSql(scope)} FROM ${taskTables}
      WHERE ${where} AND ${scope.matches} ORDER BY t.seq LIMIT ${limit - found.length}`;
    if (found.push(...part) === limit) break;
  }
  return found;
}

/** Returns why the task was left alone, or null once it is done. */
async function actOn(
  actor: Actor,
  picked: Picked,
  action: LeadAction,
  userId?: string,
): Promise<string | null> {
  try {
    return await transaction(async (tx) => {
      const task = await lockTask(tx, picked.id);
      if (task.flow.state !== picked.state) return "It moved on in the meantime.";
      if (action === "reassign" && holderOf(task.flow)?.userId === userId)
        return "This person holds it already.";
      await leadActs[action](tx, task, actor.id, userId);
      return null;
    });
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** Goes in the order of import, so that no task is met twice, whatever the action does to the filter. */
export async function actInBulk(actor: Actor, input: Input<Route>): Promise<Output<Route>> {
  const { action, priority, userId, cursor, limit } = input;
  const scope = await openSelection(actor, input);
  const projectId = scope.project.id;
  if (action === "prioritise" && priority === undefined) throw invalid("priority: Give the priority to set.");
  if (action === "reassign" && !(await loadTeam(db(), projectId)).some(({ id }) => id === userId))
    throw invalid("userId: Give a member of this project.");

  const found = await pick(scope, cursor, limit + 1);
  const picked = found.slice(0, limit);
  const skipped = cursor === 0 ? await unknownIds(scope, input.ids) : [];
  const deadline = Date.now() + WORK_MS;
  const size = action === "prioritise" ? PRIORITIES_AT_ONCE : 1;
  let done = 0;
  let taken = 0;

  while (taken < picked.length && Date.now() < deadline) {
    const batch = picked.slice(taken, taken + size);
    const ids = batch.map(({ id }) => id);
    taken += batch.length;
    // The change shows in the plain list afterwards, and with it which tasks matched.
    if (scope.revealing) await transaction((tx) => showMany(tx, actor, projectId, ids));

    if (action === "prioritise") {
      const changed = await transaction((tx) => prioritise(tx, actor.id, ids, priority ?? 0));
      done += changed;
      addSkipped(skipped, "It has that priority already.", ids.length - changed);
    } else {
      for (const task of batch) {
        const reason = whySkipped(action, task) ?? (await actOn(actor, task, action, userId));
        if (reason) addSkipped(skipped, reason);
        else done++;
      }
    }
    await giveWay();
  }
  return { done, skipped, next: taken < found.length ? (picked[taken - 1]?.seq ?? cursor) : null };
}
