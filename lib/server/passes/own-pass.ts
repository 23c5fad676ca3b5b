import type { PassSummary } from "@/lib/contracts/passes";
import { touch } from "@/lib/domain/workflow/claims";
import type { FlowPass } from "@/lib/domain/workflow/flow";
import { requireRole } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, empty, type Sql, sql } from "../db/client";
import { prepareGoal } from "../goals/answers";
import { notFound } from "../http/problem";
import { contextOf, loadTask, personOn, type Task } from "../workflow/load-task";
import { move } from "../workflow/move";
import { clock } from "@/lib/domain/workflow/active-time";
import { openKind } from "@/lib/domain/training/kinds";
import { pilotedBy } from "../workflow/queue-sql";

export interface OwnPass {
  task: Task;
  pass: FlowPass;
}

async function find(tx: Db, actor: Actor, id: string, lock: Sql): Promise<OwnPass> {
  const [row] = await tx.$queryRaw<{ id: string; piloted: boolean }[]>`
    SELECT id, ${pilotedBy(actor.id)} AS piloted FROM "Task" t WHERE id = (SELECT "taskId" FROM "Pass" WHERE id = ${id} AND "userId" = ${actor.id}) ${lock}`;
  const task = row && (await loadTask(tx, row.id));
  const pass = task?.flow.passes.find((each) => each.id === id);
  if (!task || !pass) throw notFound("pass");
  const anyRole = openKind(task.exercise?.kind) || (row.piloted && pass.status === "submitted");
  requireRole(actor, task.projectId, anyRole ? "member" : pass.role, "pass");
  return { task, pass };
}

/** A pass exists only for its owner, and only while they hold its role. */
export const loadOwnPass = (tx: Db, actor: Actor, id: string): Promise<OwnPass> => find(tx, actor, id, empty);
export const lockOwnPass = (tx: Db, actor: Actor, id: string): Promise<OwnPass> =>
  find(tx, actor, id, sql`FOR NO KEY UPDATE`);

/** Comes before any work on a locked pass: renews its lease, or refuses because it is lost. */
export async function activate(tx: Db, actor: Actor, { task, pass }: OwnPass, span?: number): Promise<void> {
  const event = { type: "claimed", actorId: actor.id, data: { role: pass.role }, quiet: true };
  await move(tx, task, event, (flow) => {
    const context = contextOf(task);
    touch(flow, pass, personOn(actor, task), context);
    clock(pass, context.now, span);
  });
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
