import { couldStillLabel } from "@/lib/domain/workflow/eligibility";
import { expose } from "@/lib/domain/workflow/flow";
import type { Actor } from "../auth/actor";
import type { Db } from "../db/client";
import { lockTask, personOf, type Task } from "../workflow/load-task";
import { move } from "../workflow/move";
import { blindProblem, isWithheld, wouldExposeProblem } from "./rule";

/** Call before giving a lead the labels of a locked task: refuses, warns, or records that they saw them. */
export async function showLabels(tx: Db, actor: Actor, task: Task, acknowledged = false): Promise<void> {
  if (task.exercise) return showLabels(tx, actor, await lockTask(tx, task.exercise.sourceId), acknowledged);
  if (await isWithheld(tx, actor, task)) throw blindProblem();
  if (actor.system) return;
  if (!acknowledged && couldStillLabel(task.flow, personOf(actor, task.projectId)))
    throw wouldExposeProblem();
  await move(tx, task, { type: "labels-viewed", actorId: actor.id }, (flow) => expose(flow, actor.id));
}
