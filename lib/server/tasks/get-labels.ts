import type { TaskLabels } from "@/lib/contracts/tasks";
import type { Cells } from "@/lib/domain/cells/cell";
import type { Provenance } from "@/lib/domain/review/provenance";
import type { Row } from "@/lib/domain/review/schema";
import { STANDING_STATUSES } from "@/lib/domain/workflow/states";
import type { Actor } from "../auth/actor";
import { transaction } from "../db/client";
import type { Input } from "../http/handler";
import { readGold } from "../review/revisions";
import { readPrediction } from "../signals/store";
import { readHead } from "../trajectories/stored";
import { showLabels } from "../visibility/show-labels";
import { lockTaskAsLead } from "../workflow/load-task";
import { readKey } from "../training/key";

const person = { select: { id: true, name: true } };

const made = (revision: { user: { id: string; name: string }; createdAt: Date; cells: unknown }) => ({
  person: revision.user,
  at: revision.createdAt.toISOString(),
  cells: revision.cells as Cells,
});

export function getLabels(
  actor: Actor,
  { id, acknowledge }: Input<"GET /tasks/{id}/labels">,
): Promise<TaskLabels> {
  return transaction(async (tx) => {
    const task = await lockTaskAsLead(tx, actor, id);
    await showLabels(tx, actor, task, acknowledge);

    // An exercise is shown beside the gold that it was marked against.
    const keyId = task.exercise?.keyId;
    const revisions = await tx.revision.findMany({
      where: keyId ? { OR: [{ taskId: id }, { id: keyId }] } : { taskId: id },
      orderBy: { seq: "asc" },
      include: { user: person },
    });
    const verdicts = await tx.verdict.findMany({
      where: { pass: { taskId: id } },
      orderBy: { seq: "asc" },
      include: { pass: { select: { user: person } } },
    });
    const { body, sourceFile, signals } = await tx.trajectory.findUniqueOrThrow({
      where: { id: task.trajectory.id },
      select: {
        body: true,
        sourceFile: true,
        // A replay signal has effects and no labels, and a route of its own.
        signals: {
          where: { signal: { kind: { not: "replay" } } },
          include: { signal: true },
          orderBy: { signal: { createdAt: "asc" } },
        },
      },
    });
    const { metadata = {}, reward = null } = readHead(body);
    return {
      gold: keyId
        ? await readKey(tx, task)
        : task.flow.state === "approved"
          ? ((await readGold(tx, task))?.cells ?? null)
          : null,
      approvals: revisions.flatMap((revision) => {
        if (revision.passId) return [];
        const { via, adoptedFrom, assistedBy, contested } = revision.provenance as unknown as Provenance;
        return [
          {
            ...made(revision),
            via,
            adoptedFrom: adoptedFrom?.name,
            assistedBy: assistedBy?.map(({ name }) => name),
            contested,
          },
        ];
      }),
      revisions: revisions.flatMap((revision) => {
        const pass = task.flow.passes.find((each) => each.id === revision.passId);
        if (!pass) return [];
        const setAside = !STANDING_STATUSES.includes(pass.status);
        return [{ ...made(revision), id: revision.id, role: pass.role, number: revision.number, setAside }];
      }),
      verdicts: verdicts.map(({ pass, createdAt, decision, note, rows }) => ({
        person: pass.user,
        at: createdAt.toISOString(),
        decision,
        note,
        rows: rows as Row[],
      })),
      signals: signals.map(({ signal, ...record }) => ({
        name: signal.name,
        source: signal.source,
        ...readPrediction(record),
      })),
      metadata,
      reward,
      sourceFile,
    };
  });
}
