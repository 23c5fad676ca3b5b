import type { Material } from "@/lib/contracts/passes";
import type { StepView } from "@/lib/domain/trajectory/view";
import { requireRole } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import type { Input } from "../http/handler";
import { notFound } from "../http/problem";
import { isWithheld } from "../visibility/rule";
import { requireRunAccess } from "../visibility/run-access";
import { loadTask } from "../workflow/load-task";
import { imageViewer, loadMaterial, viewStep } from "./material";

export async function getRun(actor: Actor, { id }: Input<"GET /tasks/{id}/run">): Promise<Material> {
  const task = await loadTask(db(), id);
  requireRole(actor, task.projectId, "lead", "task");
  await requireRunAccess(db(), actor, id);
  const hidden = task.project.settings.hideIdentifiers && (await isWithheld(db(), actor, task));
  const material = await loadMaterial(db(), task, { steps: true, policy: !hidden });
  return { ...material, goal: { ...material.goal, writable: false } };
}

export async function getStep(
  actor: Actor,
  { id, index }: Input<"GET /tasks/{id}/steps/{index}">,
): Promise<StepView> {
  const { trajectoryId } = await requireRunAccess(db(), actor, id);
  const step =
    /^\d{1,9}$/.test(index) &&
    (await db().step.findUnique({ where: { trajectoryId_index: { trajectoryId, index: Number(index) } } }));
  if (!step) throw notFound("step");
  return viewStep(step, await imageViewer(db(), id, trajectoryId));
}
