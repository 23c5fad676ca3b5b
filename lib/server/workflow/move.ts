import { isDeepStrictEqual } from "node:util";
import { judgesGoalFirst } from "@/lib/domain/rubric/fields";
import type { Flow } from "@/lib/domain/workflow/flow";
import type { Db } from "../db/client";
import { recordEvent } from "../events/record";
import type { Task } from "./load-task";

const toDate = (time?: number | null): Date | null => (typeof time === "number" ? new Date(time) : null);

async function savePasses(tx: Db, task: Task, before: Flow): Promise<void> {
  const { passes } = task.flow;
  const dropped = before.passes
    .filter(({ id }) => !passes.some((pass) => pass.id === id))
    .map(({ id }) => id);
  if (dropped.length > 0) await tx.pass.deleteMany({ where: { id: { in: dropped } } });

  for (const pass of passes) {
    const was = before.passes.find(({ id }) => id === pass.id);
    if (isDeepStrictEqual(was, pass)) continue;
    const { time, dueAt, ...rest } = pass;
    const data = { ...rest, dueAt: toDate(dueAt), activeMs: time?.ms, activeAt: toDate(time?.at) };
    if (was) {
      await tx.pass.updateMany({ where: { id: pass.id }, data });
    } else {
      const revealed = !judgesGoalFirst(task.sheet.rubric);
      await tx.pass.createMany({ data: { ...data, taskId: task.id, revealed } });
      if (revealed) task.revealed.push(pass.id);
    }
  }
}

async function saveTask(tx: Db, { id, flow }: Task): Promise<void> {
  const { state, resumeState, round, audit, finding } = flow;
  await tx.$executeRaw`
    UPDATE "Task" SET stale = "onlyFor" IS NULL, state = ${state}, "resumeState" = ${resumeState}, round = ${round}, audit = ${audit},
      finding = ${finding && JSON.stringify(finding)}::jsonb,
      "stateSince" = CASE WHEN state = ${state} THEN "stateSince" ELSE now() END,
      "auditPool" = CASE WHEN ${resumeState ?? state} = 'approved' THEN "auditPool" END,
      "flagReason" = CASE WHEN ${state} = 'flagged' THEN "flagReason" END
    WHERE id = ${id}`;
}

export interface MoveEvent<Result> {
  type: string;
  actorId: string | null;
  data?: object | ((result: Result) => object);
  /** Logged only if the task's state changes, as for the renewal of a lease. */
  quiet?: boolean;
}

/** Applies a rule of the workflow to a locked task, stores what it changed, and logs it. */
export async function move<Result>(
  tx: Db,
  task: Task,
  event: MoveEvent<Result>,
  rule: (flow: Flow) => Result,
): Promise<Result> {
  const before = structuredClone(task.flow);
  const result = rule(task.flow);
  const { flow } = task;
  if (isDeepStrictEqual(before, flow)) return result;

  const stateChanged = !isDeepStrictEqual(
    { ...before, passes: 0, exposed: 0 },
    { ...flow, passes: 0, exposed: 0 },
  );
  if (stateChanged) await saveTask(tx, task);
  await savePasses(tx, task, before);
  const exposed = flow.exposed.filter((userId) => !before.exposed.includes(userId));
  if (exposed.length > 0) {
    await tx.exposure.createMany({
      data: exposed.map((userId) => ({ taskId: task.id, userId })),
      skipDuplicates: true,
    });
  }

  if (stateChanged || !event.quiet) {
    const data = typeof event.data === "function" ? event.data(result) : event.data;
    const states = before.state === flow.state ? {} : { from: before.state, to: flow.state };
    await recordEvent(tx, {
      type: event.type,
      actorId: event.actorId,
      projectId: task.projectId,
      taskId: task.id,
      data: { ...states, ...data },
    });
  }
  return result;
}
