import { disputed, followersOf } from "@/lib/domain/review/compare";
import { passesGate, tally } from "@/lib/domain/review/gate";
import type { Row } from "@/lib/domain/review/schema";
import { type FlowPass, standingPass } from "@/lib/domain/workflow/flow";
import { applyFinding, decide, requireComparing } from "@/lib/domain/workflow/verdicts";
import type { Actor } from "../auth/actor";
import { decideBetter } from "../better/decide";
import { type Db, json, transaction } from "../db/client";
import { raiseDisputes } from "../goals/disputes";
import type { Input, Output } from "../http/handler";
import { invalid, invalidCells } from "../http/problem";
import { lockOwnPass } from "../passes/own-pass";
import { contextOf, loadWorkers, type Task } from "../workflow/load-task";
import { move, type MoveEvent } from "../workflow/move";
import { approve } from "./approve";
import { checkNotes } from "./note-limit";
import { readRevision } from "./revisions";
import { contestedRows, loadRows, withRemarks, writeVerdict } from "./rows";
import { clock } from "@/lib/domain/workflow/active-time";
import { closeCheck } from "../training/hidden-checks";
import { finishPractice } from "../training/practice";

type Route = "POST /passes/{id}/verdict";

const verdictOf = ({ userId, role }: FlowPass): MoveEvent<Output<Route>["decision"]> => ({
  type: "verdict",
  actorId: userId,
  data: (decision) => ({ role, decision }),
});

async function concede(
  tx: Db,
  task: Task,
  pass: FlowPass,
  conceded: Input<Route>["conceded"],
): Promise<void> {
  if (pass.role === "auditor")
    throw invalid("An audit measures the gold as it stands, so it takes no concessions.");
  if (!task.project.settings.allowConcessions) throw invalid("This project does not allow concessions.");

  const rows = await loadRows(tx, task, pass);
  const differing = new Map(contestedRows(rows).map((row) => [row.path, row]));
  const strays = conceded.filter(({ path }) => !differing.has(path));
  if (strays.length > 0) {
    throw invalidCells(
      "Only a differing cell can be conceded.",
      strays.map(({ path }) => ({ path, message: "It does not differ." })),
    );
  }

  const notes = new Map<string, string>();
  for (const { path, note, alone } of conceded) {
    if (!alone) for (const follower of followersOf(rows, path, ["inherited"])) notes.set(follower.path, note);
  }
  for (const { path, note } of conceded) notes.set(path, note);
  const data = disputed(rows).flatMap(({ path, annotator }) => {
    const note = notes.get(path);
    return note && annotator ? [{ passId: pass.id, path, note, value: json(annotator.value) }] : [];
  });
  await tx.concession.deleteMany({ where: { passId: pass.id, path: { in: data.map(({ path }) => path) } } });
  await tx.concession.createMany({ data });
}

async function closeReview(
  tx: Db,
  task: Task,
  pass: FlowPass,
  rows: Row[],
  note: string | null,
): Promise<Output<Route>["decision"]> {
  const counts = tally(rows);
  const gate = {
    passed: passesGate(counts, task.project.settings.gatePercent),
    team: await loadWorkers(tx, task),
  };
  const decision = await move(tx, task, verdictOf(pass), (flow) => decide(flow, pass, gate, contextOf(task)));
  await writeVerdict(tx, pass, { decision, note, tally: counts, rows });
  await raiseDisputes(tx, task, "reviewer", rows);
  if (decision === "approved" && !task.exercise) {
    const { cells } = await readRevision(tx, standingPass(task.flow, "annotator"));
    await approve(tx, task, {
      via: "review",
      approverId: pass.userId,
      cells,
      contested: contestedRows(rows).map(({ path }) => path),
    });
  }
  return decision;
}

/** The audit was judged when it was submitted; this adds the auditor's words and applies it. */
async function closeAudit(
  tx: Db,
  task: Task,
  pass: FlowPass,
  rows: Row[],
  note: string | null,
): Promise<Output<Route>["decision"]> {
  await tx.verdict.updateMany({
    where: { passId: pass.id },
    data: { note, rows: json(contestedRows(rows)) },
  });
  return move(tx, task, verdictOf(pass), (flow) => applyFinding(flow, pass));
}

export async function giveVerdict(
  actor: Actor,
  { id, conceded, notes, better = [], note }: Input<Route>,
): Promise<Output<Route>> {
  checkNotes([note, ...[...conceded, ...notes, ...better].map((each) => each.note)]);
  return transaction(async (tx) => {
    const { task, pass } = await lockOwnPass(tx, actor, id);
    requireComparing(pass);
    await move(tx, task, { type: "verdict", actorId: actor.id, quiet: true }, () => clock(pass, Date.now()));
    if (task.exercise?.kind === "practice") return finishPractice(tx, task, pass);
    if (conceded.length > 0) await concede(tx, task, pass, conceded);

    const rows = withRemarks(
      await loadRows(tx, task, pass),
      notes.map((each) => ({ path: each.path, remark: each.note })),
    );
    await decideBetter(tx, task, pass, rows, better);
    const close = pass.role === "auditor" ? closeAudit : closeReview;
    const decision = await close(tx, task, pass, rows, note?.trim() || null);
    if (task.exercise) await closeCheck(tx, task, actor.id);
    return { decision, state: task.flow.state, tally: tally(rows) };
  });
}
