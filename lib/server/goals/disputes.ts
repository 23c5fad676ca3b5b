import type { Cell, Cells } from "@/lib/domain/cells/cell";
import { scopeOf } from "@/lib/domain/cells/path";
import { sameValue } from "@/lib/domain/cells/values";
import type { Row } from "@/lib/domain/review/schema";
import { annotationsOf, standingPass } from "@/lib/domain/workflow/flow";
import { type Db, json } from "../db/client";
import { readGold, writeGold } from "../review/revisions";
import { lockTask, type Task } from "../workflow/load-task";

// Goal cells belong to the goal. When two people differ on one, the first of their shared
// tasks raises it, the others leave it alone, and its resolution holds for them all.

type Checker = "reviewer" | "auditor";

function pairOf({ flow }: Task, checker: Checker): string {
  return [...annotationsOf(flow), standingPass(flow, checker)]
    .map((pass) => pass?.userId)
    .sort()
    .join(" ");
}

/** The goal cells that other tasks have raised, each with its resolution if it has one yet. */
export async function raisedElsewhere(
  tx: Db,
  task: Task,
  checker: Checker,
): Promise<Map<string, Cell | null>> {
  const disputes = await tx.goalDispute.findMany({
    where: { goalVersionId: task.goal.versionId, pair: pairOf(task, checker), taskId: { not: task.id } },
  });
  return new Map(disputes.map(({ path, resolution }) => [path, resolution as Cell | null]));
}

export async function raiseDisputes(tx: Db, task: Task, checker: Checker, rows: Row[]): Promise<void> {
  if (task.exercise) return;
  const data = rows
    .filter(
      ({ path, status }) => scopeOf(path) === "goal" && (status === "disagree" || status === "conceded"),
    )
    .map(({ path }) => ({
      goalVersionId: task.goal.versionId,
      pair: pairOf(task, checker),
      path,
      taskId: task.id,
    }));
  if (data.length > 0) await tx.goalDispute.createMany({ data, skipDuplicates: true });
}

/** The task will not settle what it raised, so the next comparison may raise it again. */
export async function withdrawDisputes(tx: Db, task: Task): Promise<void> {
  await tx.$executeRaw`DELETE FROM "GoalDispute" WHERE "taskId" = ${task.id} AND resolution IS NULL`;
}

async function amendGold(
  tx: Db,
  taskId: string,
  pair: string,
  path: string,
  cell: Cell,
  actorId: string,
): Promise<void> {
  const sibling = await lockTask(tx, taskId);
  const gold = await readGold(tx, sibling);
  const shared = pair === pairOf(sibling, "reviewer") || pair === pairOf(sibling, "auditor");
  if (!gold || !shared || sameValue(gold.cells[path]?.value, cell.value)) return;
  const contested = [...new Set([...gold.provenance.contested, path])];
  await writeGold(tx, sibling, actorId, {
    cells: { ...gold.cells, [path]: cell },
    provenance: { ...gold.provenance, contested },
  });
}

/** The task's gold settles what it raised, for the runs that the two have already had approved too. */
export async function resolveDisputes(tx: Db, task: Task, gold: Cells, actorId: string): Promise<void> {
  for (const { goalVersionId, pair, path } of await tx.goalDispute.findMany({ where: { taskId: task.id } })) {
    const cell = gold[path];
    if (!cell) continue;
    await tx.goalDispute.updateMany({
      where: { goalVersionId, pair, path },
      data: { resolution: json(cell) },
    });
    const siblings = await tx.task.findMany({
      where: { goalVersionId, goldId: { not: null }, id: { not: task.id } },
      select: { id: true },
      orderBy: { id: "asc" },
    });
    for (const { id } of siblings) await amendGold(tx, id, pair, path, cell, actorId);
  }
}
