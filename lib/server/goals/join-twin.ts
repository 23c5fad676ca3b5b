import { restart } from "@/lib/domain/workflow/lead-moves";
import { type Db, lockName } from "../db/client";
import { loadTask, lockTask } from "../workflow/load-task";
import { move } from "../workflow/move";
import { readGoal } from "./body";
import { goalKey } from "./key";

/**
 * A goal with no id is known by its text. So when such a run is first given one, it joins the goal
 * that has those words, or else becomes that goal. Returns the id of the task's goal.
 */
export async function joinTwin(
  tx: Db,
  actorId: string,
  { id, projectId, goal }: { id: string; projectId: string; goal: { id: string } },
  text: string,
): Promise<string> {
  await lockName(tx, `import:${projectId}`);
  const lone = await tx.goal.findFirst({
    where: { id: goal.id, externalId: null, versions: { every: { text: "" } } },
  });
  if (!lone) return (await loadTask(tx, id)).goal.id;

  const key = goalKey("text", text);
  const twin = await tx.goal.findUnique({ where: { projectId_key: { projectId, key } } });
  if (!twin) return (await tx.goal.update({ where: { id: lone.id }, data: { key } })).id;

  await lockName(tx, `goal:${twin.id}`);
  const latest = await tx.goalVersion.findFirstOrThrow({
    where: { goalId: twin.id },
    orderBy: { number: "desc" },
  });
  if (readGoal(latest).text !== text) return lone.id;
  const event = { type: "goal-changed", actorId, data: { version: latest.number } };
  await move(tx, await lockTask(tx, id), event, restart);
  await tx.task.updateMany({ where: { id }, data: { goalVersionId: latest.id } });
  await tx.goal.delete({ where: { id: lone.id } });
  return twin.id;
}
