import { isDeepStrictEqual } from "node:util";
import { usesSubgoals } from "@/lib/domain/rubric/fields";
import { restart } from "@/lib/domain/workflow/lead-moves";
import { requireRole } from "../auth/access";
import type { Actor } from "../auth/actor";
import { lockName, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Input, Output } from "../http/handler";
import { invalid } from "../http/problem";
import { loadTask, lockTask } from "../workflow/load-task";
import { move } from "../workflow/move";
import { goalColumns, readGoal } from "./body";
import { afterRestart } from "./restart-task";

type Route = "PUT /tasks/{id}/goal";

export function reviseGoal(actor: Actor, { id, text, subgoals }: Input<Route>): Promise<Output<Route>> {
  return transaction(async (tx) => {
    const { projectId, goal, sheet } = await loadTask(tx, id);
    requireRole(actor, projectId, "lead", "task");
    await lockName(tx, `goal:${goal.id}`);

    const latest = await tx.goalVersion.findFirstOrThrow({
      where: { goalId: goal.id },
      orderBy: { number: "desc" },
    });
    const current = readGoal(latest);
    const revised = { ...current, text: text ?? current.text, subgoals: subgoals ?? current.subgoals };
    if (!revised.text.trim()) throw invalid("The goal needs text.");
    const frozen =
      !usesSubgoals(sheet.rubric) ||
      (revised.subgoals.length > 0 && (latest.frozen || subgoals !== undefined));

    await tx.goalVersion.updateMany({ where: { goalId: goal.id }, data: { challenged: false } });
    if (isDeepStrictEqual(revised, current) && frozen === latest.frozen) {
      await recordEvent(tx, { type: "goal-kept", actorId: actor.id, projectId, taskId: id });
      return { version: latest.number, reopened: 0 };
    }

    const version = latest.number + 1;
    await tx.goalVersion.create({
      data: { goalId: goal.id, number: version, frozen, ...goalColumns(revised) },
    });
    const tasks = await tx.task.findMany({
      where: { goalVersion: { goalId: goal.id } },
      select: { id: true },
      orderBy: { id: "asc" },
    });
    let reopened = 0;
    for (const each of tasks) {
      const task = await lockTask(tx, each.id);
      const { state, resumeState } = task.flow;
      if ((resumeState ?? state) === "approved") continue;
      await move(tx, task, { type: "goal-changed", actorId: actor.id, data: { version } }, restart);
      await afterRestart(tx, task);
      reopened++;
    }
    return { version, reopened };
  });
}
