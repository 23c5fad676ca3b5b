import type { Cells } from "@/lib/domain/cells/cell";
import { disputed } from "@/lib/domain/review/compare";
import { compareAll } from "@/lib/domain/review/overlap";
import type { Row } from "@/lib/domain/review/schema";
import { annotationsOf } from "@/lib/domain/workflow/flow";
import { conclude } from "@/lib/domain/workflow/verdicts";
import type { Db } from "../db/client";
import { raiseDisputes, raisedElsewhere } from "../goals/disputes";
import type { Task } from "../workflow/load-task";
import { move } from "../workflow/move";
import { approve } from "./approve";
import { readRevision } from "./revisions";
import { contestedRows } from "./rows";

/** The answers of all of a task's annotators, side by side. */
export async function loadOverlap(tx: Db, task: Task): Promise<{ rows: Row[]; answers: Cells[] }> {
  const answers: Cells[] = [];
  for (const pass of annotationsOf(task.flow)) answers.push((await readRevision(tx, pass)).cells);
  const settled = [...(await raisedElsewhere(tx, task, "reviewer")).keys()];
  const tolerance = task.project.settings.scaleTolerance;
  return { rows: compareAll(task.sheet, answers, { tolerance, settled }), answers };
}

/** The last annotator has submitted: what all agree on is gold, and anything else goes to a lead. */
export async function closeOverlap(tx: Db, task: Task, actorId: string): Promise<void> {
  const { rows, answers } = await loadOverlap(tx, task);
  const event = { type: "compared", actorId: null, data: { annotators: answers.length } };
  await move(tx, task, event, (flow) => conclude(flow, disputed(rows).length > 0));
  await raiseDisputes(tx, task, "reviewer", rows);
  if (task.flow.state !== "approved") return;
  const contested = contestedRows(rows).map(({ path }) => path);
  await approve(tx, task, { via: "consensus", approverId: actorId, cells: answers[0]!, contested });
}
