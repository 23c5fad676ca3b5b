import { BLIND_STATUSES } from "@/lib/domain/workflow/states";
import type { Db } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { conflict } from "../http/problem";
import { enqueue } from "../jobs/job";
import { importJob } from "./jobs";
import { isAdopted, isLabelled } from "./labelled-sql";
import { IMPORTING_STATUSES, requireImport, toImportView, updateImport, withImport } from "./record";

const UNDOABLE = ["done", "failed", "cancelled"];

const have = (count: number): string =>
  `${count.toLocaleString("en")} of its ${count === 1 ? "runs has" : "runs have"}`;

async function refuseIfLabelled(tx: Db, id: string): Promise<void> {
  const [{ labelled, adopted }] = await tx.$queryRaw<[{ labelled: number; adopted: number }]>`
    SELECT (SELECT count(*)::int FROM "Trajectory" j WHERE j."importId" = ${id} AND ${isLabelled}) AS labelled,
      (SELECT count(*)::int FROM "SignalRecord" r WHERE r."importId" = ${id} AND ${isAdopted}) AS adopted`;
  const instead = "so the import cannot be undone. To take its tasks out of the queue, archive them.";
  if (adopted > 0)
    throw conflict(`${have(adopted)} had imported labels adopted as gold, ${instead}`, "labelled");
  if (labelled > 0)
    throw conflict(`${have(labelled)} been labelled, in part or in full, ${instead}`, "labelled");
}

/** Whoever holds a claim may have answers that their browser has yet to send. */
async function refuseIfClaimed(tx: Db, id: string): Promise<void> {
  const open = await tx.pass.count({
    where: {
      status: { in: BLIND_STATUSES },
      dueAt: { gt: new Date() },
      task: { trajectory: { importId: id } },
    },
  });
  if (open > 0)
    throw conflict(
      `${have(open)} been claimed. No answer is saved yet, but someone who is offline may have begun.`,
      "claimed",
    );
}

export const undoImport: Handler<"POST /imports/{id}/undo"> = async (actor, { id, takeBack }) => {
  const row = await withImport(await requireImport(actor, id), async (tx, current) => {
    const { status, projectId } = current;
    if (status === "undoing" || status === "undone") return current;
    if (IMPORTING_STATUSES.includes(status)) throw conflict("The import is still running. Cancel it first.");
    if (!UNDOABLE.includes(status)) throw conflict("A preview adds nothing, so there is nothing to undo.");
    await refuseIfLabelled(tx, id);
    if (!takeBack) await refuseIfClaimed(tx, id);
    await recordEvent(tx, { type: "import-undone", actorId: actor.id, projectId, data: { importId: id } });
    return updateImport(tx, id, { status: "undoing", progress: 0, error: null, heartbeatAt: new Date() });
  });
  if (row.status === "undoing") await enqueue(importJob, { id });
  return toImportView(row);
};
