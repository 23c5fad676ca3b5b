import { uphold } from "@/lib/domain/feedback/uphold";
import { escalate } from "@/lib/domain/workflow/lead-moves";
import type { Person } from "@/lib/domain/workflow/flow";
import { adjudicate } from "@/lib/domain/workflow/verdicts";
import { type Db, transaction } from "../../db/client";
import type { Handler } from "../../http/handler";
import { conflict, invalid } from "../../http/problem";
import { approve } from "../../review/approve";
import { checkNotes } from "../../review/note-limit";
import { loadTeam, type Task } from "../../workflow/load-task";
import { move } from "../../workflow/move";
import { loadFindings } from "../overturned/findings";
import { openAsLead, whyNotDecide } from "./matter";
import { alreadyClosed, closeQuestion, type Question } from "./stored";

interface Ruling {
  leadId: string;
  team: Person[];
  reply: string;
}

/** Calls the task back and adjudicates it, as a lead would in two steps. */
async function amendGold(
  tx: Db,
  task: Task,
  appeal: Question,
  { leadId, team, reply }: Ruling,
): Promise<void> {
  const findings = await loadFindings(tx, task);
  const own = findings?.passes.find(({ pass }) => pass.userId === appeal.userId);
  const item = own?.overturned.find(({ path }) => path === appeal.path);
  if (!findings || !own || !item)
    throw conflict(
      "Gold has changed, and this answer is no longer overturned. Reject the appeal to close it.",
    );

  const theirs = item.reworked ? own.submitted.blind : own.submitted.latest;
  const { cells, ruled, gaps } = uphold(task.sheet, findings.gold.cells, theirs, item, reply);
  if (gaps.length > 0)
    throw conflict(
      "This needs answers that the appellant did not give. Send the task to adjudication, and rule there.",
    );

  // A task that has had its draw gets no second one: by now its auditors may know it as a precedent.
  const drawn = (await tx.task.count({ where: { id: task.id, auditPool: null } })) > 0;
  const settings = { ...task.project.settings, ...(drawn && { auditOneIn: 0 }) };
  await move(tx, task, { type: "escalated", actorId: leadId }, escalate);
  await move(tx, task, { type: "adjudicated", actorId: leadId }, (flow) => adjudicate(flow, leadId, team));
  await approve(
    tx,
    { ...task, project: { ...task.project, settings } },
    { via: "adjudication", approverId: leadId, cells, contested: ruled, ruled },
  );
}

export const replyToQuestion: Handler<"POST /questions/{id}/reply"> = (
  actor,
  { id, reply, decision, acknowledge },
) =>
  transaction(async (tx) => {
    checkNotes([reply]);
    const { row, matter } = await openAsLead(tx, actor, id, acknowledge);
    if (row.status !== "open") throw alreadyClosed();
    const closing = { reply, repliedBy: actor.id };
    if (row.kind === "question" || !matter) {
      if (decision) throw invalid("A question takes a reply and no decision.");
      return closeQuestion(tx, row, { ...closing, status: "answered", blindReply: matter?.askerBlind });
    }

    if (!decision) throw invalid("Uphold or reject the appeal.");
    const team = await loadTeam(tx, row.projectId);
    const cannot = whyNotDecide(matter.task, actor.id, team);
    if (cannot[decision]) throw conflict(cannot[decision], cannot.reject ? "not-eligible" : "wrong-state");
    await closeQuestion(tx, row, { ...closing, status: decision === "uphold" ? "upheld" : "rejected" });
    if (decision === "uphold") await amendGold(tx, matter.task, row, { leadId: actor.id, team, reply });
  });
