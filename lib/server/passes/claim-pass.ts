import { randomUUID } from "node:crypto";
import type { PassSummary } from "@/lib/contracts/passes";
import { claim, renewReservation } from "@/lib/domain/workflow/claims";
import { whyIneligible } from "@/lib/domain/workflow/eligibility";
import { HELD_STATUSES } from "@/lib/domain/workflow/states";
import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, db, lockName, type Sql, sql, transaction } from "../db/client";
import { hasOtherWriter, prepareGoal } from "../goals/answers";
import type { Input } from "../http/handler";
import { expireClaims } from "../workflow/expire-claims";
import { contextOf, loadTask, personOf } from "../workflow/load-task";
import { move } from "../workflow/move";
import { eligible, skippedBy, waitsFor, waitsForSubgoals } from "../workflow/queue-sql";
import { describeQueue } from "./get-queues";
import { activate, lockOwnPass, summarize } from "./own-pass";
import { listUnfinished } from "./unfinished";
import { clock } from "@/lib/domain/workflow/active-time";

type Request = Input<"POST /projects/{slug}/claims">;

async function takeUnfinished(
  tx: Db,
  actor: Actor,
  project: Project,
  { role, ahead, after }: Request,
): Promise<PassSummary | null> {
  const unfinished = await listUnfinished(tx, project, actor.id, role);
  const current = ahead ? (after ?? unfinished.find(({ status }) => status !== "reserved")?.id) : undefined;
  for (const { id } of unfinished.filter((pass) => pass.id !== current)) {
    const own = await lockOwnPass(tx, actor, id);
    const { task, pass } = own;
    if (!HELD_STATUSES.includes(pass.status)) continue;
    if (ahead && pass.status === "reserved")
      await move(tx, task, { type: "claimed", actorId: actor.id, quiet: true }, () =>
        renewReservation(pass, contextOf(task)),
      );
    if (!ahead && pass.status !== "comparing") await activate(tx, actor, own);
    return summarize(own);
  }
  return null;
}

/** The first task that matches, locked. Tasks that others are claiming at this moment are passed over. */
async function lockCandidate(tx: Db, project: Project, where: Sql): Promise<string | undefined> {
  const [row] = await tx.$queryRaw<{ id: string }[]>`
    SELECT t.id FROM "Task" t WHERE t."projectId" = ${project.id} AND ${where}
    ORDER BY t.priority DESC, t.seq LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED`;
  return row?.id;
}

async function takeWaiting(
  tx: Db,
  actor: Actor,
  project: Project,
  { role, ahead, skipped }: Request,
): Promise<PassSummary | null> {
  const user = sql`${actor.id}`;
  const person = personOf(actor, project.id);
  const ownDraft = sql`t.id = ANY(ARRAY(SELECT "taskId" FROM "Pass" WHERE "userId" = ${actor.id} AND status IN ('expired', 'superseded')))`;
  const preferences = [ownDraft, sql`NOT ${skippedBy(user)}`, ...(skipped ? [skippedBy(user)] : [])];
  const tried: string[] = [];

  for (const preferred of preferences) {
    for (;;) {
      const where = sql`${waitsFor(role)} AND ${preferred} AND ${eligible(user, role)} AND NOT ${waitsForSubgoals} AND t.id <> ALL(${tried})`;
      const id = await lockCandidate(tx, project, where);
      if (!id) break;
      tried.push(id);
      const task = await loadTask(tx, id);
      if (whyIneligible(task.flow, person, role) || (await hasOtherWriter(tx, task))) continue;

      const event = { type: "claimed", actorId: actor.id, data: { role, ...(ahead && { ahead }) } };
      const pass = await move(tx, task, event, (flow) => {
        const context = contextOf(task);
        const claimed = claim(flow, { person, role, ahead, passId: randomUUID() }, context);
        if (!ahead) clock(claimed, context.now);
        return claimed;
      });
      await prepareGoal(tx, task, pass);
      return summarize({ task, pass });
    }
  }
  return null;
}

export async function claimPass(actor: Actor, request: Request): Promise<PassSummary | Response> {
  const project = await requireProject(db(), actor, request.slug, request.role);
  await expireClaims(project.id);
  const pass = await transaction(async (tx) => {
    // Two claims from one person, as from two tabs, get the same pass.
    await lockName(tx, `claim:${project.id}:${actor.id}`);
    return (await takeUnfinished(tx, actor, project, request)) ?? takeWaiting(tx, actor, project, request);
  });
  if (pass) return pass;
  const { emptyBecause } = await describeQueue(db(), project, actor.id, request.role);
  return new Response(null, { status: 204, headers: { "goldstep-queue": emptyBecause ?? "held-by-others" } });
}
