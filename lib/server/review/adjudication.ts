import { questionAt } from "@/lib/domain/cells/sheet";
import { sameValue } from "@/lib/domain/cells/values";
import { applyRulings } from "@/lib/domain/review/adjudicate";
import { compare } from "@/lib/domain/review/compare";
import { mayAdjudicate } from "@/lib/domain/workflow/eligibility";
import { annotationsOf, standingPass } from "@/lib/domain/workflow/flow";
import { adjudicate } from "@/lib/domain/workflow/verdicts";
import type { Actor } from "../auth/actor";
import { whyNotValue } from "../better/given";
import { type Db, transaction } from "../db/client";
import type { Input, Output } from "../http/handler";
import { conflict, invalidCells } from "../http/problem";
import { describeTask } from "../tasks/get-task";
import { showLabels } from "../visibility/show-labels";
import { loadTeam, lockTaskAsLead, type Task } from "../workflow/load-task";
import { move } from "../workflow/move";
import { approve } from "./approve";
import { checkNotes } from "./note-limit";
import { readGold } from "./revisions";
import { contestedRows, lastVerdict, loadRows, withRemarks } from "./rows";
import { loadOverlap } from "./overlap";

type Read = "GET /tasks/{id}/adjudication";
type Write = "POST /tasks/{id}/adjudication";

/** An audit against gold, gold that a lead has called back, several annotators, or else a review against the annotation. */
async function loadCase(tx: Db, task: Task): Promise<Omit<Output<Read>, "mayAdjudicate">> {
  if (task.flow.state !== "adjudication" || task.exercise)
    throw conflict("This task is not waiting for adjudication.", "wrong-state");
  const gold = await readGold(tx, task);
  if (!gold && annotationsOf(task.flow).length > 1)
    return { rows: (await loadOverlap(tx, task)).rows, against: "annotators", note: null };
  const against = task.flow.finding?.adjudicate ? "auditor" : "reviewer";
  const checker = standingPass(task.flow, against);
  if (!checker || (gold && against === "reviewer")) {
    return { rows: compare(task.sheet, gold?.cells ?? {}, {}, { tolerance: 0 }), against: null, note: null };
  }
  const verdict = await lastVerdict(tx, checker);
  return {
    rows: withRemarks(await loadRows(tx, task, checker), verdict?.rows ?? []),
    against,
    note: verdict?.note ?? null,
  };
}

export function getAdjudication(actor: Actor, { id, acknowledge }: Input<Read>): Promise<Output<Read>> {
  return transaction(async (tx) => {
    const task = await lockTaskAsLead(tx, actor, id);
    await showLabels(tx, actor, task, acknowledge);
    return {
      ...(await loadCase(tx, task)),
      mayAdjudicate: mayAdjudicate(task.flow, actor.id, await loadTeam(tx, task.projectId)),
    };
  });
}

export async function adjudicateTask(
  actor: Actor,
  { id, cells: rulings }: Input<Write>,
): Promise<Output<Write>> {
  checkNotes(rulings.flatMap(({ note, value }) => [note, value]));
  // Apart from the ruling, since a refusal that names the disputed cells shows something too.
  await transaction(async (tx) => {
    const task = await lockTaskAsLead(tx, actor, id);
    if (task.flow.state === "adjudication") await showLabels(tx, actor, task, true);
  });

  return transaction(async (tx) => {
    const task = await lockTaskAsLead(tx, actor, id);
    const { rows } = await loadCase(tx, task);
    const team = await loadTeam(tx, task.projectId);
    await move(tx, task, { type: "adjudicated", actorId: actor.id }, (flow) =>
      adjudicate(flow, actor.id, team),
    );

    const wrong: { path: string; message: string }[] = [];
    for (const { path, value } of rulings) {
      const question = questionAt(task.sheet, path);
      const message = question ? await whyNotValue(tx, task, question, value) : "This task has no such cell.";
      if (message) wrong.push({ path, message });
    }
    if (wrong.length > 0) throw invalidCells("Some rulings do not fit the rubric.", wrong);
    const { cells, gaps } = applyRulings(task.sheet, rows, rulings);
    if (gaps.length > 0) throw invalidCells("Some cells still need a ruling.", gaps);

    const overruled = rows.filter(
      ({ path, annotator }) => annotator && !sameValue(annotator.value, cells[path]?.value),
    );
    const contested = [...contestedRows(rows), ...overruled].map(({ path }) => path);
    await approve(tx, task, {
      via: "adjudication",
      approverId: actor.id,
      cells,
      contested,
      ruled: rulings.map(({ path }) => path),
    });
    return describeTask(tx, actor, id);
  });
}
