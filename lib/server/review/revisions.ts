import type { Cells } from "@/lib/domain/cells/cell";
import type { Provenance } from "@/lib/domain/review/provenance";
import type { FlowPass } from "@/lib/domain/workflow/flow";
import { type Db, json } from "../db/client";
import type { Task } from "../workflow/load-task";

export interface Gold {
  cells: Cells;
  provenance: Provenance;
}

const against = (task: Task) => ({
  taskId: task.id,
  goalVersionId: task.goal.versionId,
  rubricId: task.rubricId,
});

/** The task must be marked `stale` with it, as any move to another state does. */
export async function writeRevision(tx: Db, task: Task, pass: FlowPass, cells: Cells): Promise<void> {
  await tx.revision.createMany({
    data: {
      ...against(task),
      passId: pass.id,
      userId: pass.userId,
      number: pass.submissions,
      cells: json(cells),
      activeMs: pass.time?.ms,
    },
  });
}

export async function readRevision(
  tx: Db,
  pass: FlowPass | undefined,
): Promise<{ cells: Cells; seq: number }> {
  if (!pass) throw new Error("A task lacks a pass that its state needs.");
  const { cells, seq } = await tx.revision.findUniqueOrThrow({
    where: { passId_number: { passId: pass.id, number: pass.submissions } },
    select: { cells: true, seq: true },
  });
  return { cells: cells as Cells, seq };
}

export async function writeGold(
  tx: Db,
  task: Task,
  userId: string,
  { cells, provenance }: Gold,
): Promise<void> {
  const { id } = await tx.revision.create({
    data: { ...against(task), userId, number: 0, cells: json(cells), provenance: json(provenance) },
    select: { id: true },
  });
  await tx.task.updateMany({ where: { id: task.id }, data: { goldId: id, stale: true } });
  task.goldId = id;
}

/** The task's last approved answer since it last started, or the one that stood before the revision `beforeSeq`. */
export async function readGold(tx: Db, task: Task, beforeSeq?: number): Promise<Gold | null> {
  if (!task.goldId) return null;
  const gold = await tx.revision.findFirst({
    where: { taskId: task.id, passId: null, seq: { lt: beforeSeq } },
    orderBy: { seq: "desc" },
    select: { cells: true, provenance: true },
  });
  return gold as Gold | null;
}
