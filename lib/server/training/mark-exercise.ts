import { randomInt } from "node:crypto";
import type { Cells } from "@/lib/domain/cells/cell";
import { compare, disputed } from "@/lib/domain/review/compare";
import { tally } from "@/lib/domain/review/gate";
import { meetsBar, scoreOf } from "@/lib/domain/training/score";
import type { FlowPass } from "@/lib/domain/workflow/flow";
import { conclude } from "@/lib/domain/workflow/verdicts";
import { type Db, json } from "../db/client";
import { notifyTeam } from "../notices/notify";
import type { Task } from "../workflow/load-task";
import { move } from "../workflow/move";
import { closeCheck } from "./hidden-checks";
import { readKey } from "./key";
import { readTrackRecord, setStanding } from "./standing";

/** Passes or fails a newcomer, once all of their exam is in. */
export async function gradeExam(tx: Db, { id: projectId }: { id: string }, userId: string): Promise<void> {
  const record = await readTrackRecord(tx, projectId, userId, "exam");
  if (record?.standing !== "qualifying" || record.marked.length < record.rules.examTasks) return;
  const tallies = record.marked.map((each) => each.tally);
  const { examPercent } = record.rules;
  const { differing, compared } = scoreOf(tallies);
  const passed = compared > 0 && meetsBar(tallies, examPercent);
  const score = `${compared - differing} of ${compared} answers matched, and the pass mark is ${examPercent}%.`;
  await setStanding(tx, {
    projectId,
    userId,
    standing: passed ? "active" : "failed",
    actorId: null,
    text: passed
      ? `You passed the exam: ${score}`
      : `You did not pass the exam: ${score} A lead can give you another.`,
  });
  const text = `${record.name} ${passed ? "passed" : "did not pass"} the exam.`;
  await notifyTeam(tx, "leads", { projectId, kind: "exam", text, page: "training" });
}

/** Follows the blind submission of an exercise. */
export async function markExercise(tx: Db, task: Task, pass: FlowPass, cells: Cells): Promise<void> {
  const { scaleTolerance: tolerance, overlapAnnotators } = task.project.settings;
  const kind = task.exercise?.kind;
  const rows = compare(task.sheet, await readKey(tx, task), cells, { tolerance });
  await tx.exercise.updateMany({
    where: { taskId: task.id },
    data: { submittedAt: new Date(), ...(kind !== "pilot" && { tally: json(tally(rows)) }) },
  });
  if (kind === "exam") await gradeExam(tx, { id: task.projectId }, pass.userId);
  if (kind !== "check" || pass.role !== "annotator") return;

  // In the overlap workflow one real submission in so many is its task's last, and so is one check in as many.
  if (task.flow.state === "queued" && randomInt(overlapAnnotators) === 0)
    await move(tx, task, { type: "compared", actorId: null }, (flow) =>
      conclude(flow, disputed(rows).length > 0),
    );
  await closeCheck(tx, task, pass.userId);
}
