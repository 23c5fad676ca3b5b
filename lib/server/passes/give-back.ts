import { skip } from "@/lib/domain/workflow/claims";
import { park } from "@/lib/domain/workflow/lead-moves";
import type { Actor } from "../auth/actor";
import { transaction } from "../db/client";
import { withdrawDisputes } from "../goals/disputes";
import type { Input } from "../http/handler";
import { move } from "../workflow/move";
import { activate, lockOwnPass } from "./own-pass";
import { notifyTeam } from "../notices/notify";

export function skipPass(actor: Actor, { id }: Input<"POST /passes/{id}/skip">): Promise<void> {
  return transaction(async (tx) => {
    const { task, pass } = await lockOwnPass(tx, actor, id);
    await move(tx, task, { type: "skipped", actorId: actor.id, data: { role: pass.role } }, (flow) =>
      skip(flow, pass),
    );
  });
}

export function flagPass(actor: Actor, { id, reason }: Input<"POST /passes/{id}/flag">): Promise<void> {
  return transaction(async (tx) => {
    const own = await lockOwnPass(tx, actor, id);
    const { task, pass } = own;
    if (pass.status !== "comparing") await activate(tx, actor, own);
    await move(tx, task, { type: "flagged", actorId: actor.id, data: { role: pass.role, reason } }, (flow) =>
      park(flow, "flagged"),
    );
    await tx.task.updateMany({ where: { id: task.id }, data: { flagReason: reason } });
    await withdrawDisputes(tx, task);
    if (!task.exercise) return;
    // The inbox holds real tasks only.
    const { kind } = task.exercise;
    const text = `${actor.name} flagged their ${kind === "check" ? "hidden check" : `${kind} task`} as broken.`;
    await notifyTeam(tx, "leads", {
      projectId: task.projectId,
      kind: "exercise-flagged",
      text,
      page: `tasks/${task.id}`,
    });
  });
}
