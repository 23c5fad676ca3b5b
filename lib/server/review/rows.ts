import type { Value } from "@/lib/domain/cells/cell";
import { compare } from "@/lib/domain/review/compare";
import type { Row, Tally } from "@/lib/domain/review/schema";
import { type FlowPass, standingPass } from "@/lib/domain/workflow/flow";
import { type Db, json } from "../db/client";
import { raisedElsewhere } from "../goals/disputes";
import type { Task } from "../workflow/load-task";
import { readGold, readRevision } from "./revisions";
import { readKey } from "../training/key";

/**
 * A reviewer's submitted pass beside the annotator's latest revision, or an auditor's beside the gold that they audited.
 * An exercise is set beside its key.
 * The caller has made sure, through the workflow, that whoever gets these rows is past their blind pass.
 */
export async function loadRows(tx: Db, task: Task, checker: FlowPass): Promise<Row[]> {
  const role = checker.role === "auditor" ? "auditor" : "reviewer";
  const second = await readRevision(tx, checker);
  const first = task.exercise
    ? { cells: await readKey(tx, task) }
    : role === "auditor"
      ? await readGold(tx, task, second.seq)
      : await readRevision(tx, standingPass(task.flow, "annotator"));
  const concessions = await tx.concession.findMany({ where: { passId: checker.id } });
  return compare(task.sheet, first?.cells ?? {}, second.cells, {
    tolerance: task.project.settings.scaleTolerance,
    concessions: concessions.map(({ path, value, note }) => ({ path, value: value as Value, note })),
    settled: [...(await raisedElsewhere(tx, task, role)).keys()],
  });
}

export const contestedRows = (rows: Row[]): Row[] =>
  rows.filter(({ status }) => status !== "agree" && status !== "uncompared");

export interface Verdict {
  decision: string;
  note: string | null;
  tally: Tally;
  rows: Row[];
}

export async function writeVerdict(
  tx: Db,
  pass: FlowPass,
  { decision, note, tally, rows }: Verdict,
): Promise<void> {
  await tx.verdict.createMany({
    data: { passId: pass.id, decision, note, tally: json(tally), rows: json(contestedRows(rows)) },
  });
}

export async function lastVerdict(tx: Db, pass: FlowPass | undefined): Promise<Verdict | null> {
  const verdict =
    pass && (await tx.verdict.findFirst({ where: { passId: pass.id }, orderBy: { seq: "desc" } }));
  return verdict
    ? {
        decision: verdict.decision,
        note: verdict.note,
        tally: verdict.tally as Tally,
        rows: verdict.rows as Row[],
      }
    : null;
}

/** Of the reviewer's answers, an annotator in rework is shown the disputed ones alone. */
export async function loadRework(
  tx: Db,
  task: Task,
  pass: FlowPass,
): Promise<(Verdict & { disputes: Row[] }) | null> {
  const verdict =
    pass.status === "rework" ? await lastVerdict(tx, standingPass(task.flow, "reviewer")) : null;
  return verdict && { ...verdict, disputes: verdict.rows.filter(({ status }) => status === "disagree") };
}

export function withRemarks(rows: Row[], remarks: { path: string; remark?: string }[]): Row[] {
  const byPath = new Map(remarks.map(({ path, remark }) => [path, remark?.trim()]));
  return rows.map((row) => (byPath.get(row.path) ? { ...row, remark: byPath.get(row.path) } : row));
}
