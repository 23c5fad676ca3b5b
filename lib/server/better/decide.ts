import type { BetterDecision, Comparison } from "@/lib/contracts/passes";
import type { Row } from "@/lib/domain/review/schema";
import { type FlowPass, standingPass } from "@/lib/domain/workflow/flow";
import type { Db } from "../db/client";
import { invalidCells } from "../http/problem";
import { saveBetterAction } from "../pairs/store";
import type { Task } from "../workflow/load-task";
import { type Given, givenIn, isSame } from "./given";

function toDecide(task: Task, pass: FlowPass, rows: Row[]): Given[] {
  if (pass.role !== "reviewer" || pass.status !== "comparing") return [];
  return givenIn(
    task,
    Object.fromEntries(rows.flatMap(({ path, annotator }) => (annotator ? [[path, annotator]] : []))),
  );
}

/** Only while the comparison is open: a closed one would show that a hidden check keeps no decisions. */
export async function listBetter(
  tx: Db,
  task: Task,
  pass: FlowPass,
  rows: Row[],
): Promise<Comparison["better"]> {
  const given = toDecide(task, pass, rows);
  if (given.length === 0) return undefined;
  const pairs = await tx.pair.findMany({
    where: { taskId: task.id, kind: "better", deciderId: pass.userId },
  });
  return given.map((each) => {
    const { status, note } = pairs.find(isSame(each)) ?? {};
    const decision = status === "accepted" || status === "rejected" ? status : undefined;
    return { path: each.path, decision, note: note ?? undefined };
  });
}

/** Stores a reviewer's decisions. An exercise checks them alike, and stores none. */
export async function decideBetter(
  tx: Db,
  task: Task,
  pass: FlowPass,
  rows: Row[],
  decisions: BetterDecision[],
): Promise<void> {
  const given = new Map(toDecide(task, pass, rows).map((each) => [each.path, each]));
  const strays = decisions.filter(({ path }) => !given.has(path));
  if (strays.length > 0) {
    throw invalidCells(
      "Only a reviewer decides on a better action, and only on the annotator's.",
      strays.map(({ path }) => ({ path, message: "There is no better action to decide on here." })),
    );
  }
  if (task.exercise) return;
  const authorId = standingPass(task.flow, "annotator")?.userId ?? null;
  for (const { path, decision, note } of new Map(decisions.map((each) => [each.path, each])).values()) {
    await saveBetterAction(
      tx,
      { ...given.get(path)!, taskId: task.id, authorId },
      { status: decision, deciderId: pass.userId, note: note?.trim() },
    );
  }
}
