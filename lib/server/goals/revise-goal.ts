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
import { joinTwin } from "./join-twin";
import { afterRestart } from "./restart-task";

type Route = "PUT /tasks/{id}/goal";

export function reviseGoal(
  actor: Actor,
  { id, text, subgoals, reference }: Input<Route> & { reference?: string },
): Promise<Output<Route>> {
  return transaction(async (tx) => {
    const named = await loadTask(tx, id);
    const { projectId, sheet } = named;
    requireRole(actor, projectId, "lead", "task");
    const goalId = text && !named.goal.text ? await joinTwin(tx, actor.id, named, text) : named.goal.id;
    await lockName(tx, `goal:${goalId}`);

    const latest = await tx.goalVersion.findFirstOrThrow({
      where: { goalId },
      orderBy: { number: "desc" },
    });
    const current = readGoal(latest);
    const revised = {
      ...current,
      text: text ?? current.text,
      subgoals: subgoals ?? current.subgoals,
      ...(reference && { reference }),
    };
    if (!revised.text.trim()) throw invalid("The goal needs text.");
    const frozen =
      !usesSubgoals(sheet.rubric) ||
      (revised.subgoals.length > 0 && (latest.frozen || subgoals !== undefined));

    const unchanged = isDeepStrictEqual(revised, current) && frozen === latest.frozen;
    // Joining another run's goal is no answer to a challenge of its subgoals.
    if (unchanged && goalId !== named.goal.id) return { version: latest.number, reopened: 1 };
    await tx.goalVersion.updateMany({ where: { goalId }, data: { challenged: false } });
    if (unchanged) {
      await recordEvent(tx, { type: "goal-kept", actorId: actor.id, projectId, taskId: id });
      return { version: latest.number, reopened: 0 };
    }

    const version = latest.number + 1;
    await tx.goalVersion.create({
      data: { goalId, number: version, frozen, ...goalColumns(revised) },
    });
    const tasks = await tx.task.findMany({
      where: { goalVersion: { goalId }, onlyFor: null },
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
