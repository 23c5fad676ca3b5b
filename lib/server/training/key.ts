import { sortByFit } from "@/lib/domain/cells/as-given";
import type { Cells } from "@/lib/domain/cells/cell";
import type { Db } from "../db/client";
import type { Task } from "../workflow/load-task";

/** The gold that an exercise is marked against, less any answer that its rubric no longer takes. */
export async function readKey(tx: Db, { exercise, sheet }: Task): Promise<Cells> {
  if (!exercise?.keyId) return {};
  const { cells } = await tx.revision.findUniqueOrThrow({
    where: { id: exercise.keyId },
    select: { cells: true },
  });
  return sortByFit(sheet, cells as Cells).fitting;
}
