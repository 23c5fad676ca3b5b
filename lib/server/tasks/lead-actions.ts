import { randomUUID } from "node:crypto";
import type { TaskView } from "@/lib/contracts/tasks";
import { holderOf } from "@/lib/domain/workflow/flow";
import { escalate, park, reassign, release, reopen } from "@/lib/domain/workflow/lead-moves";
import type { Actor } from "../auth/actor";
import { type Db, transaction } from "../db/client";
import { prepareGoal } from "../goals/answers";
import { withdrawDisputes } from "../goals/disputes";
import { afterRestart } from "../goals/restart-task";
import { invalid } from "../http/problem";
import { contextOf, loadTeam, lockTaskAsLead, type Task } from "../workflow/load-task";
import { move } from "../workflow/move";
import { describeTask } from "./get-task";

function leadAction<Rest extends object>(
  act: (tx: Db, task: Task, actorId: string, input: Rest) => Promise<unknown>,
) {
  return (actor: Actor, input: { id: string } & Rest): Promise<TaskView> =>
    transaction(async (tx) => {
      await act(tx, await lockTaskAsLead(tx, actor, input.id), actor.id, input);
      return describeTask(tx, actor, input.id);
    });
}

export const releaseTask = leadAction((tx, task, actorId) =>
  move(tx, task, { type: "released", actorId, data: { role: holderOf(task.flow)?.role } }, release),
);

export const escalateTask = leadAction((tx, task, actorId) =>
  move(tx, task, { type: "escalated", actorId }, escalate),
);

export const reassignTask = leadAction<{ userId: string }>(async (tx, task, actorId, { userId }) => {
  const person = (await loadTeam(tx, task.projectId)).find(({ id }) => id === userId);
  if (!person) throw invalid("That person is not a member of this project.");
  const event = { type: "reassigned", actorId, data: () => ({ role: holderOf(task.flow)?.role, userId }) };
  await move(tx, task, event, (flow) => reassign(flow, person, randomUUID(), contextOf(task)));
  const pass = holderOf(task.flow);
  if (pass) await prepareGoal(tx, task, pass);
});

export const reopenTask = leadAction(async (tx, task, actorId) => {
  await move(tx, task, { type: "reopened", actorId }, reopen);
  if (task.flow.state === "queued") await afterRestart(tx, task);
});

export const archiveTask = leadAction(async (tx, task, actorId) => {
  await move(tx, task, { type: "archived", actorId }, (flow) => park(flow, "archived"));
  await withdrawDisputes(tx, task);
});
