import type { Cells, Value } from "@/lib/domain/cells/cell";
import { sameValue } from "@/lib/domain/cells/values";
import type { Db } from "../../db/client";
import { notifyTeam } from "../../notices/notify";
import type { Task } from "../../workflow/load-task";
import { noticeOf } from "../notices";

/** Such a precedent is no longer shown, until a lead brings it up to date. */
export async function reportChangedPrecedents(tx: Db, task: Task, gold: Cells): Promise<void> {
  const precedents = await tx.precedent.findMany({
    where: { taskId: task.id, retiredAt: null },
    select: { path: true, value: true },
  });
  if (precedents.some(({ path, value }) => !sameValue(gold[path]?.value, value as Value)))
    await notifyTeam(tx, "leads", noticeOf(task.projectId, "precedent-changed"));
}
