import { restart } from "@/lib/domain/workflow/lead-moves";
import { addSkipped, type Skipped } from "@/lib/domain/workflow/skipped";
import { requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, sql, transaction } from "../db/client";
import { afterRestart } from "../goals/restart-task";
import type { Handler } from "../http/handler";
import { invalid } from "../http/problem";
import { giveWay } from "../jobs/give-way";
import { slicesOf } from "../tasks/slices";
import { withheldTaskIds } from "../visibility/rule";
import { lockTask } from "../workflow/load-task";
import { move } from "../workflow/move";
import { inProject } from "../workflow/queue-sql";
import { moveUntouched } from "./move-untouched";
import { started, stranded } from "./task-sql";
import { rubricsOf } from "./versions";

const TASKS_A_CALL = 200;
const WORK_MS = 2000;

interface Picked {
  id: string;
  seq: number;
  state: string;
  rubricId: string;
  stranded: boolean;
}

function requeueOne(actor: Actor, picked: Picked, version: number): Promise<boolean> {
  return transaction(async (tx) => {
    const task = await lockTask(tx, picked.id);
    // It may have become gold since, which the lead has not agreed to lose.
    if (task.flow.state !== picked.state || task.rubricId !== picked.rubricId) return false;
    await move(tx, task, { type: "rubric-changed", actorId: actor.id, data: { version } }, restart);
    await afterRestart(tx, task);
    return true;
  });
}

/** One task a transaction, for about two seconds a call. */
export const requeueOutdated: Handler<"POST /projects/{slug}/rubric/requeue"> = async (actor, input) => {
  const { slug, versions, gold, cursor } = input;
  const project = await requireProject(db(), actor, slug, "lead");
  const [latest, ...earlier] = await rubricsOf(db(), project.id);
  const unknown = versions.find((wanted) => !earlier.some(({ number }) => number === wanted));
  if (unknown !== undefined) throw invalid(`versions: ${unknown} is not an earlier version of this rubric.`);
  // Publishing does this, unless the server stopped part of the way.
  if (versions.length === 0) return { done: await moveUntouched(project.id), skipped: [], next: null };

  const ids = earlier.filter(({ number }) => versions.includes(number)).map(({ id }) => id);
  const within = sql`${inProject(project.id)} AND t."rubricId" = ANY(${ids}::text[])`;
  const found: Picked[] = [];
  for await (const where of slicesOf(within, cursor)) {
    const part = await db().$queryRaw<Picked[]>`
      SELECT t.id, t.seq, t.state, t."rubricId", ${stranded(project)} AS stranded FROM (
        SELECT * FROM "Task" t WHERE ${where} AND ${started} AND (${gold}::boolean OR t.state <> 'approved')
        ORDER BY t.seq LIMIT ${TASKS_A_CALL + 1 - found.length}) t
      ORDER BY t.seq`;
    if (found.push(...part) > TASKS_A_CALL) break;
  }

  const withheld = new Set(await withheldTaskIds(db(), actor, project.id));
  const deadline = Date.now() + WORK_MS;
  const skipped: Skipped = [];
  let done = 0;
  for (const [index, task] of found.entries()) {
    if (withheld.has(task.id)) addSkipped(skipped, "You hold an open blind pass on it or its goal.");
    else if (task.stranded && !input.stranded)
      addSkipped(skipped, "Too few members could still label or review it blind.");
    else if (await requeueOne(actor, task, latest.number)) done++;
    else addSkipped(skipped, "It moved on in the meantime.");

    if (index < found.length - 1 && (index + 1 === TASKS_A_CALL || Date.now() > deadline))
      return { done, skipped, next: task.seq };
    await giveWay();
  }
  return { done, skipped, next: null };
};
