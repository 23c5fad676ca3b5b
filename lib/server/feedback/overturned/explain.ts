import type { Difference, OverturnedView } from "@/lib/contracts/feedback";
import { parsePath } from "@/lib/domain/cells/path";
import { questionAt } from "@/lib/domain/cells/sheet";
import { sameValue } from "@/lib/domain/cells/values";
import type { Overturned } from "@/lib/domain/feedback/overturned";
import { answerOf, stepBehind, topicOf } from "@/lib/domain/feedback/topic";
import type { Row } from "@/lib/domain/review/schema";
import { standingPass } from "@/lib/domain/workflow/flow";
import type { Db } from "../../db/client";
import type { Task } from "../../workflow/load-task";
import type { Finding, Findings } from "./findings";

type Reason = Difference["reasons"][number];
export type Explained = Omit<OverturnedView, "appeal">;

/** What the reviewer wrote in comparing, the latest first. */
async function loadReview(tx: Db, task: Task): Promise<{ rows: Row[]; note?: string }> {
  const passId = standingPass(task.flow, "reviewer")?.id;
  const verdicts = passId ? await tx.verdict.findMany({ where: { passId }, orderBy: { seq: "desc" } }) : [];
  return {
    rows: verdicts.flatMap(({ rows }) => rows as Row[]),
    note: verdicts.find(({ decision, note }) => decision === "rework" && note)?.note ?? undefined,
  };
}

/** A note on gold is a lead's, unless it came along with somebody's answer. */
function goldNote({ gold, passes }: Findings, { path, final }: Overturned): Partial<Reason> {
  const notes = passes.flatMap(({ submitted }) => [
    submitted.blind[path]?.note,
    submitted.latest[path]?.note,
  ]);
  const ruling = gold.provenance.via === "adjudication" && !notes.includes(final.note);
  return { from: ruling ? "ruling" : "note", text: final.note };
}

function written(reasons: Partial<Reason>[]): Reason[] {
  return reasons.flatMap(({ from, text }, position) =>
    from && text?.trim() && reasons.findIndex((other) => other.text === text) === position
      ? [{ from, text }]
      : [],
  );
}

/** One person's overturned answers with their reasons. Nothing in them says who else worked on the task. */
export async function explain(
  tx: Db,
  task: Task,
  findings: Findings,
  { pass, overturned }: Finding,
): Promise<Explained[]> {
  if (overturned.length === 0) return [];
  const { sheet } = task;
  const review = await loadReview(tx, task);
  const ruled = findings.gold.provenance.via === "adjudication";

  return overturned.flatMap((each): Explained[] => {
    const { path, mine, final, reworked, rejected } = each;
    const question = questionAt(sheet, path);
    if (!question) return [];
    const rows = review.rows.filter((row) => row.path === path);
    const concession = pass.role === "reviewer" ? rows.find((row) => row.concession)?.concession : undefined;
    // A reviewer's words explain the final answer only where it is the one that they gave.
    const backing = rows.filter(
      (row) => pass.role === "annotator" && sameValue(row.reviewer?.value, final.value),
    );
    const remarks = backing.flatMap((row) => [row.remark, row.reviewer?.note]);
    if (backing.length > 0 && !remarks.some(Boolean)) remarks.push(review.note);
    const note = rejected ? { from: "remark" as const, text: final.note } : goldNote(findings, each);
    const others: Partial<Reason>[] = [
      { from: "concession", text: concession },
      ...remarks.map((text) => ({ from: "remark" as const, text })),
    ];
    return [
      {
        topic: topicOf(sheet, question),
        stepIndex: stepBehind(sheet, question, findings.gold.cells),
        mine: { ...answerOf(sheet, question, mine.value), note: mine.note },
        final: answerOf(sheet, question, final.value),
        followers: each.followers
          .map(parsePath)
          .flatMap((cell) => (cell?.scope === "step" ? [cell.step] : [])),
        how: rejected
          ? "rejected"
          : reworked
            ? "reworked"
            : concession
              ? "conceded"
              : ruled
                ? "ruled"
                : "allowed",
        reasons: written(note.from === "ruling" ? [note, ...others] : [...others, note]),
        evidence: final.evidence ?? [],
      },
    ];
  });
}
