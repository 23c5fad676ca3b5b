import { randomUUID } from "node:crypto";
import type { TaskView } from "@/lib/contracts/tasks";
import { annotationsOf, holderOf } from "@/lib/domain/workflow/flow";
import { escalate, park, reassign, release, reopen } from "@/lib/domain/workflow/lead-moves";
import type { LeadAction } from "@/lib/domain/workflow/states";
import type { Actor } from "../auth/actor";
import { type Db, transaction } from "../db/client";
import { prepareGoal } from "../goals/answers";
import { withdrawDisputes } from "../goals/disputes";
import { afterRestart } from "../goals/restart-task";
import { conflict, invalid } from "../http/problem";
import { contextOf, loadTeam, lockTaskAsLead, type Task } from "../workflow/load-task";
import { move } from "../workflow/move";
import { describeTask } from "./get-task";

type Act = (tx: Db, task: Task, actorId: string, userId?: string) => Promise<void>;

/** What each action does to a locked task, alone or as one of many. */
export const leadActs: Record<LeadAction, Act> = {
  release: (tx, task, actorId) =>
    move(tx, task, { type: "released", actorId, data: { role: holderOf(task.flow)?.role } }, release),

  escalate: (tx, task, actorId) => move(tx, task, { type: "escalated", actorId }, escalate),

  async reassign(tx, task, actorId, userId) {
    const person = (await loadTeam(tx, task.projectId)).find(({ id }) => id === userId);
    if (!person) throw invalid("That person is not a member of this project.");
    const event = { type: "reassigned", actorId, data: () => ({ role: holderOf(task.flow)?.role, userId }) };
    await move(tx, task, event, (flow) => reassign(flow, person, randomUUID(), contextOf(task)));
    const pass = holderOf(task.flow);
    if (pass) await prepareGoal(tx, task, pass);
  },

  async reopen(tx, task, actorId) {
    await move(tx, task, { type: "reopened", actorId }, reopen);
    // A restored task that is between annotators keeps the versions that the first of them answered.
    if (task.flow.state === "queued" && annotationsOf(task.flow).length === 0) await afterRestart(tx, task);
  },

  async archive(tx, task, actorId) {
    await move(tx, task, { type: "archived", actorId }, (flow) => park(flow, "archived"));
    await withdrawDisputes(tx, task);
  },
};

function leadAction(action: LeadAction) {
  return (actor: Actor, { id, userId }: { id: string; userId?: string }): Promise<TaskView> =>
    transaction(async (tx) => {
      const task = await lockTaskAsLead(tx, actor, id);
      if (task.exercise) throw conflict("This is one person's exercise, not a task to move.", "wrong-state");
      await leadActs[action](tx, task, actor.id, userId);
      return describeTask(tx, actor, id);
    });
}

export const releaseTask = leadAction("release");
export const escalateTask = leadAction("escalate");
export const reassignTask = leadAction("reassign");
export const reopenTask = leadAction("reopen");
export const archiveTask = leadAction("archive");
