import type { Comparison } from "@/lib/contracts/passes";
import { judgeAudit, passesGate, tally } from "@/lib/domain/review/gate";
import type { Actor } from "../auth/actor";
import { listBetter } from "../better/decide";
import { db } from "../db/client";
import type { Input } from "../http/handler";
import { conflict } from "../http/problem";
import { loadOwnPass } from "../passes/own-pass";
import type { Task } from "../workflow/load-task";
import { lastVerdict, loadRework, loadRows, type Verdict, withRemarks } from "./rows";
import { practiceFinding } from "../training/practice";

/** A comparison that was closed with no verdict, or whose rework never came back to it, went to a lead. */
function closedAs(task: Task, verdict: Verdict | null): Comparison["decision"] {
  if (verdict?.decision === "approved") return "approved";
  return task.flow.state === "rework" ? "rework" : "adjudication";
}

export async function getComparison(
  actor: Actor,
  { id }: Input<"GET /passes/{id}/comparison">,
): Promise<Comparison> {
  const { task, pass } = await loadOwnPass(db(), actor, id);
  const { settings } = task.project;
  const onFailure =
    pass.role === "auditor" || task.flow.round >= settings.reworkRounds ? "adjudication" : "rework";

  const rework = await loadRework(db(), task, pass);
  if (rework)
    return { rows: rework.disputes, tally: rework.tally, decision: "rework", onFailure, mayConcede: false };
  if (task.exercise?.kind === "practice" && pass.submissions > 0) {
    const rows = await loadRows(db(), task, pass);
    return { rows, tally: tally(rows), decision: practiceFinding(rows), onFailure, mayConcede: false };
  }
  if (pass.role === "annotator")
    throw conflict("An annotator is shown differences only in rework.", "no-comparison");
  if (pass.status !== "comparing" && pass.status !== "submitted") {
    throw conflict("The comparison opens once this pass is submitted.", "no-comparison");
  }

  const given = pass.status === "submitted" ? await lastVerdict(db(), pass) : null;
  const rows = withRemarks(await loadRows(db(), task, pass), given?.rows ?? []);
  const counts = tally(rows);
  const gate = passesGate(counts, settings.gatePercent) ? "approved" : onFailure;
  const standing = pass.role === "auditor" ? judgeAudit(counts, settings.auditPercent).decision : gate;
  return {
    rows,
    tally: counts,
    decision: pass.status === "comparing" || pass.role === "auditor" ? standing : closedAs(task, given),
    onFailure,
    mayConcede: pass.role === "reviewer" && pass.status === "comparing" && settings.allowConcessions,
    better: await listBetter(db(), task, pass, rows),
  };
}
