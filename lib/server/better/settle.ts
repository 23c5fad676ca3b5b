import type { Cells } from "@/lib/domain/cells/cell";
import { holds } from "@/lib/domain/cells/sheet";
import { betterField } from "@/lib/domain/rubric/fields";
import { annotationsOf } from "@/lib/domain/workflow/flow";
import type { Db } from "../db/client";
import { saveBetterAction } from "../pairs/store";
import type { Approval } from "../review/approve";
import { readRevision } from "../review/revisions";
import type { Task } from "../workflow/load-task";
import { type Given, givenIn, isSame } from "./given";

/**
 * Brings a task's better actions into line with its approval, and returns the cells that become gold.
 * `earlier` is the gold that this replaces, which may hold adopted ones.
 */
export async function settleBetter(
  tx: Db,
  task: Task,
  { via, approverId, cells, ruled = [] }: Approval,
  earlier: Cells = {},
): Promise<Cells> {
  const field = betterField(task.sheet.rubric);
  const standing: (Given & { authorId: string | null; accepted?: boolean })[] = [];
  const add = (answers: Cells, authorId: string | null, accepted?: boolean): void => {
    for (const each of givenIn(task, answers)) {
      const applies = holds(task.sheet, cells, { scope: "step", step: each.step }, field?.appliesWhen);
      if (applies && !standing.some(isSame(each))) standing.push({ ...each, authorId, accepted });
    }
  };
  if (field) {
    add(Object.fromEntries(Object.entries(cells).filter(([path]) => ruled.includes(path))), approverId, true);
    for (const pass of annotationsOf(task.flow))
      add((await readRevision(tx, pass)).cells, pass.userId, via === "submission");
    add(earlier, null);
  }

  const pairs = await tx.pair.findMany({ where: { taskId: task.id, kind: "better" } });
  const rejected = pairs.filter(({ status }) => status === "rejected");
  const lapsed = pairs.filter((pair) => pair.status !== "rejected" && !standing.some(isSame(pair)));
  if (lapsed.length > 0) await tx.pair.deleteMany({ where: { id: { in: lapsed.map(({ id }) => id) } } });

  // A rejection stands, unless the lead has just ruled for that very action.
  const kept = standing.filter(
    (each) => !rejected.some(isSame(each)) || (via === "adjudication" && each.accepted),
  );
  for (const each of kept) {
    const decision = each.accepted ? { status: "accepted" as const, deciderId: approverId } : undefined;
    await saveBetterAction(tx, { ...each, taskId: task.id }, decision);
  }
  const gold = { ...cells };
  for (const each of givenIn(task, cells)) if (!kept.some(isSame(each))) delete gold[each.path];
  return gold;
}
