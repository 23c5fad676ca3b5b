import type { Cells } from "@/lib/domain/cells/cell";
import { findGaps, findReworkGaps } from "@/lib/domain/cells/gaps";
import { scopeOf } from "@/lib/domain/cells/path";
import { resolve } from "@/lib/domain/cells/resolve";
import { judgeAudit, tally } from "@/lib/domain/review/gate";
import { submit } from "@/lib/domain/workflow/verdicts";
import type { Actor } from "../auth/actor";
import { type Db, transaction } from "../db/client";
import { reviseGoalAnswer } from "../goals/answers";
import { raiseDisputes } from "../goals/disputes";
import type { Input, Output } from "../http/handler";
import { invalidCells } from "../http/problem";
import { approve } from "../review/approve";
import { writeRevision } from "../review/revisions";
import { loadRework, loadRows, writeVerdict } from "../review/rows";
import { contextOf, loadWorkers } from "../workflow/load-task";
import { move } from "../workflow/move";
import { readMarks } from "./marks";
import { activate, lockOwnPass, type OwnPass, summarize } from "./own-pass";
import { earn } from "../pay/earn";
import { closeOverlap } from "../review/overlap";
import { markExercise } from "../training/mark-exercise";
import { annotationsOf } from "@/lib/domain/workflow/flow";

type Route = "POST /passes/{id}/submit";

async function completeCells(tx: Db, { task, pass }: OwnPass): Promise<Cells> {
  const resolution = resolve(task.sheet, await readMarks(tx, pass.id));
  const { cells } = resolution;
  const disputes = (await loadRework(tx, task, pass))?.disputes ?? [];
  const gaps = [...findGaps(task.sheet, resolution), ...findReworkGaps(cells, disputes)];
  if (!task.revealed.includes(pass.id)) {
    throw invalidCells(
      "Judge the goal and reveal the steps first.",
      gaps.filter(({ path }) => scopeOf(path) === "goal"),
    );
  }
  if (gaps.length > 0) throw invalidCells("The pass is not complete.", gaps);

  const reopened = Object.entries(cells).filter(
    ([path]) => scopeOf(path) === "goal" && disputes.some((row) => row.path === path),
  );
  if (reopened.length > 0) await reviseGoalAnswer(tx, task, pass.userId, Object.fromEntries(reopened));
  return cells;
}

async function submitCells(tx: Db, own: OwnPass): Promise<void> {
  const { task, pass } = own;
  const cells = await completeCells(tx, own);
  const team = await loadWorkers(tx, task);
  const event = {
    type: "submitted",
    actorId: pass.userId,
    data: { role: pass.role, revision: pass.submissions + 1 },
  };
  await move(tx, task, event, (flow) => submit(flow, pass, team, contextOf(task)));
  await writeRevision(tx, task, pass, cells);

  if (pass.role === "auditor") {
    // Judged now, so that the finding stands even if the auditor never closes the comparison.
    const rows = await loadRows(tx, task, pass);
    const finding = judgeAudit(tally(rows), task.project.settings.auditPercent);
    await tx.task.updateMany({ where: { id: task.id }, data: { finding: { ...finding }, stale: true } });
    await writeVerdict(tx, pass, { decision: finding.decision, note: null, tally: tally(rows), rows });
    await raiseDisputes(tx, task, "auditor", rows);
    await earn(tx, task);
  } else if (task.exercise) {
    await markExercise(tx, task, pass, cells);
  } else if (task.flow.state === "queued") {
    if (annotationsOf(task.flow).length >= task.project.settings.overlapAnnotators)
      await closeOverlap(tx, task, pass.userId);
  } else if (task.flow.state === "approved") {
    await approve(tx, task, { via: "submission", approverId: pass.userId, cells, contested: [] });
  }
}

export function submitPass(actor: Actor, { id, submissions }: Input<Route>): Promise<Output<Route>> {
  return transaction(async (tx) => {
    const own = await lockOwnPass(tx, actor, id);
    const { task, pass } = own;
    const locked = pass.status === "submitted" || pass.status === "comparing";
    const isRetry = locked || pass.submissions > (submissions ?? Infinity);
    if (!isRetry) {
      await activate(tx, actor, own);
      await submitCells(tx, own);
    }
    return { ...summarize(own), state: task.flow.state };
  });
}
