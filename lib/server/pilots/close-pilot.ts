import { randomUUID } from "node:crypto";
import type { PilotView } from "@/lib/contracts/training";
import type { Cells } from "@/lib/domain/cells/cell";
import { awaitsPilot, gatherPilot } from "@/lib/domain/workflow/pilot";
import { requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, db, lockName, transaction } from "../db/client";
import type { Pilot } from "../db/generated/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { conflict } from "../http/problem";
import { giveWay } from "../jobs/give-way";
import { notifyTeam } from "../notices/notify";
import { closeOverlap } from "../review/overlap";
import { writeRevision } from "../review/revisions";
import { withdrawCopies } from "../training/copies";
import { loadTask, lockTask } from "../workflow/load-task";
import { move } from "../workflow/move";
import { describePilot } from "./get-pilot";
import { toMarks } from "@/lib/domain/cells/resolve";
import { overwriteMarks } from "../passes/marks";
import { moveUntouched } from "../rubrics/move-untouched";

/** Doing this twice for a task does nothing, so a close that was cut short can be repeated. */
async function gather(tx: Db, actor: Actor, pilotId: string, sourceId: string): Promise<void> {
  if (
    !(await tx.task.count({ where: { id: sourceId } })) ||
    !awaitsPilot((await lockTask(tx, sourceId)).flow)
  )
    return;
  const revisions = await tx.revision.findMany({
    where: { task: { exercise: { pilotId, sourceId } } },
    orderBy: { seq: "asc" },
  });
  if (revisions.length < 2) return;
  const { rubricId, goalVersionId } = revisions[0]!;
  await tx.task.updateMany({ where: { id: sourceId }, data: { rubricId, goalVersionId } });

  const task = await loadTask(tx, sourceId);
  const submitted = revisions.map(({ userId, activeMs }) => ({
    id: randomUUID(),
    userId,
    time: activeMs === null ? null : { ms: activeMs, at: null },
  }));
  const passes = await move(
    tx,
    task,
    { type: "piloted", actorId: actor.id, data: { annotators: submitted.length } },
    (flow) => gatherPilot(flow, submitted),
  );
  await tx.pass.updateMany({ where: { id: { in: passes.map(({ id }) => id) } }, data: { revealed: true } });
  for (const [index, pass] of passes.entries()) {
    const cells = revisions[index]!.cells as Cells;
    await writeRevision(tx, task, pass, cells);
    await overwriteMarks(tx, pass.id, toMarks(cells));
  }
  await closeOverlap(tx, task, actor.id);
}

/** Moves the open pilot on, and takes back the copies that nobody finished. */
function advance(actor: Actor, projectId: string, stage: "differences" | "ended"): Promise<Pilot> {
  return transaction(async (tx) => {
    await lockName(tx, `pilot:${projectId}`);
    const pilot = await tx.pilot.findFirst({ where: { projectId, stage: { not: "ended" } } });
    if (!pilot) throw conflict("No pilot is under way.");
    await withdrawCopies(tx, { pilotId: pilot.id });
    await recordEvent(tx, { type: "pilot.moved", actorId: actor.id, projectId, data: { stage } });
    if (stage === "ended") {
      const notice = {
        projectId,
        kind: "pilot",
        text: "The pilot has ended, and real work is open.",
        page: "",
      };
      await notifyTeam(tx, "everyone", notice, actor.id);
    }
    return tx.pilot.update({ where: { id: pilot.id }, data: { stage } });
  });
}

/** The pilot's runs kept their rubric while it was labelled. Those that return to the queue take the latest. */
async function catchUpRubric({ projectId, createdAt }: Pilot): Promise<void> {
  if (await db().rubricVersion.count({ where: { projectId, createdAt: { gte: createdAt } } }))
    await moveUntouched(projectId);
}

export const closePilot: Handler<"POST /projects/{slug}/pilot/close"> = async (
  actor,
  { slug },
): Promise<PilotView> => {
  const project = await requireProject(db(), actor, slug, "lead");
  const pilot = await advance(actor, project.id, "differences");
  for (const sourceId of pilot.taskIds) {
    await transaction((tx) => gather(tx, actor, pilot.id, sourceId));
    await giveWay();
  }
  await catchUpRubric(pilot);
  return describePilot(db(), actor, project, pilot);
};

export const endPilot: Handler<"POST /projects/{slug}/pilot/end"> = async (actor, { slug }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const pilot = await advance(actor, project.id, "ended");
  await catchUpRubric(pilot);
  return describePilot(db(), actor, project, pilot);
};
