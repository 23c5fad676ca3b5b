import type { PassSummary } from "@/lib/contracts/passes";
import { touch } from "@/lib/domain/workflow/claims";
import type { FlowPass } from "@/lib/domain/workflow/flow";
import { requireRole, rolesIn } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, empty, type Sql, sql } from "../db/client";
import { prepared } from "../db/prepared";
import { prepareGoal } from "../goals/answers";
import { notFound } from "../http/problem";
import { contextOf, loadTask, personOn, type Task } from "../workflow/load-task";
import { move } from "../workflow/move";
import { clock } from "@/lib/domain/workflow/active-time";
import { openKind } from "@/lib/domain/training/kinds";
import { hasPiloted } from "../workflow/piloted";

export interface OwnPass {
  task: Task;
  pass: FlowPass;
}

/** The actor's pass on the task, if they may still work in its role. */
export async function ownPassOn(tx: Db, actor: Actor, task: Task, id: string): Promise<OwnPass> {
  const pass = task.flow.passes.find((each) => each.id === id);
  if (!pass) throw notFound("pass");
  const anyRole =
    rolesIn(actor, task.projectId).includes(pass.role) ||
    openKind(task.exercise?.kind) ||
    (pass.status === "submitted" && (await hasPiloted(tx, actor.id, task.id)));
  requireRole(actor, task.projectId, anyRole ? "member" : pass.role, "pass");
  return { task, pass };
}

async function find(tx: Db, actor: Actor, id: string, lock: Sql): Promise<OwnPass> {
  const [row] = await tx.$queryRaw<{ id: string }[]>`${prepared}
    SELECT id FROM "Task" WHERE id = (SELECT "taskId" FROM "Pass" WHERE id = ${id} AND "userId" = ${actor.id}) ${lock}`;
  if (!row) throw notFound("pass");
  return ownPassOn(tx, actor, await loadTask(tx, row.id), id);
}

/** A pass exists only for its owner, and only while they hold its role. */
export const loadOwnPass = (tx: Db, actor: Actor, id: string): Promise<OwnPass> => find(tx, actor, id, empty);

export const lockOwnPass = (tx: Db, actor: Actor, id: string): Promise<OwnPass> =>
  find(tx, actor, id, sql`FOR NO KEY UPDATE`);

/** Renews the pass's lease and counts its time, in memory, or refuses because it is lost. */
export function markActive(actor: Actor, { task, pass }: OwnPass, span?: number): void {
  const context = contextOf(task);
  touch(task.flow, pass, personOn(actor, task), context);
  clock(pass, context.now, span);
}

/** Comes before any work on a locked pass. */
export async function activate(tx: Db, actor: Actor, own: OwnPass, span?: number): Promise<void> {
  const { task, pass } = own;
  const event = { type: "claimed", actorId: actor.id, data: { role: pass.role }, quiet: true };
  await move(tx, task, event, () => markActive(actor, own, span));
  await prepareGoal(tx, task, pass);
}

export function summarize({ task, pass }: OwnPass): PassSummary {
  return {
    id: pass.id,
    taskId: task.id,
    trajectoryId: task.project.settings.hideIdentifiers ? task.id : task.trajectory.externalId,
    stepCount: task.sheet.reasoned.length,
    role: pass.role,
    status: pass.status,
    submissions: pass.submissions,
    dueAt: pass.dueAt === null ? null : new Date(pass.dueAt).toISOString(),
    exercise: openKind(task.exercise?.kind),
  };
}
