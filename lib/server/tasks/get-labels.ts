import type { TaskLabels } from "@/lib/contracts/tasks";
import type { Cells } from "@/lib/domain/cells/cell";
import type { PassRole } from "@/lib/domain/project/roles";
import type { Actor } from "../auth/actor";
import { transaction } from "../db/client";
import type { Input } from "../http/handler";
import { readGold } from "../review/revisions";
import { readHead } from "../trajectories/stored";
import { showLabels } from "../visibility/show-labels";
import { lockTaskAsLead } from "../workflow/load-task";

export function getLabels(
  actor: Actor,
  { id, acknowledge }: Input<"GET /tasks/{id}/labels">,
): Promise<TaskLabels> {
  return transaction(async (tx) => {
    const task = await lockTaskAsLead(tx, actor, id);
    await showLabels(tx, actor, task, acknowledge);

    const revisions = await tx.revision.findMany({
      where: { taskId: id, passId: { not: null } },
      orderBy: { seq: "asc" },
      include: { user: { select: { id: true, name: true } } },
    });
    const { body, sourceFile, signals } = await tx.trajectory.findUniqueOrThrow({
      where: { id: task.trajectory.id },
      select: { body: true, sourceFile: true, signals: { include: { signal: true } } },
    });
    const { metadata = {}, reward = null } = readHead(body);
    return {
      gold: task.flow.state === "approved" ? ((await readGold(tx, task))?.cells ?? null) : null,
      revisions: revisions.map((revision) => ({
        id: revision.id,
        person: revision.user,
        role: task.flow.passes.find((pass) => pass.id === revision.passId)?.role as PassRole,
        number: revision.number,
        at: revision.createdAt.toISOString(),
        cells: revision.cells as Cells,
      })),
      signals: signals.map(({ signal, cells }) => ({
        name: signal.name,
        source: signal.source,
        cells: cells as Cells,
      })),
      metadata,
      reward,
      sourceFile,
    };
  });
}
