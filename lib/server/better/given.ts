import type { Cells, Value } from "@/lib/domain/cells/cell";
import { pathOf } from "@/lib/domain/cells/path";
import { accepts, expectation, type Question } from "@/lib/domain/cells/sheet";
import { betterField } from "@/lib/domain/rubric/fields";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { whyNotTurn } from "@/lib/domain/turns/check";
import { readTurn } from "@/lib/domain/turns/read";
import type { Db } from "../db/client";
import { pairKey } from "../pairs/store";
import { readStep } from "../trajectories/stored";
import type { Task } from "../workflow/load-task";

export interface Given {
  path: string;
  step: number;
  turn: Turn;
  key: string;
}

/** The better actions among some answers to a task. */
export function givenIn({ sheet }: Task, cells: Cells): Given[] {
  const field = betterField(sheet.rubric);
  if (!field) return [];
  return sheet.reasoned.flatMap((_, step) => {
    const path = pathOf({ scope: "step", step }, field.key);
    const turn = cells[path] && readTurn(cells[path].value);
    return turn ? [{ path, step, turn, key: pairKey(turn) }] : [];
  });
}

export const isSame =
  (one: Pick<Given, "step" | "key">) =>
  (other: Pick<Given, "step" | "key">): boolean =>
    one.step === other.step && one.key === other.key;

/** Why a cell cannot hold a value. Only a better action makes it read anything: the step that it replaces. */
export async function whyNotValue(
  tx: Db,
  task: Task,
  { field, subject }: Question,
  value: Value,
): Promise<string | null> {
  if (field.type !== "action" || subject.scope !== "step")
    return accepts(task.sheet, field, value) ? null : `It takes ${expectation(task.sheet, field)}.`;
  const { body } = await tx.step.findUniqueOrThrow({
    where: { trajectoryId_index: { trajectoryId: task.trajectory.id, index: subject.step } },
    select: { body: true },
  });
  return whyNotTurn(value, readStep(body));
}
