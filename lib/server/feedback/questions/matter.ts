import type { TeamQuestion } from "@/lib/contracts/feedback";
import { mayAdjudicate } from "@/lib/domain/workflow/eligibility";
import type { FlowPass, Person } from "@/lib/domain/workflow/flow";
import { BLIND_STATUSES } from "@/lib/domain/workflow/states";
import { requireRole } from "../../auth/access";
import type { Actor } from "../../auth/actor";
import type { Db } from "../../db/client";
import type { Prisma } from "../../db/generated/client";
import { notFound } from "../../http/problem";
import { showLabels } from "../../visibility/show-labels";
import { loadTask, lockTask, type Task } from "../../workflow/load-task";
import type { Question } from "./stored";

/** Questions about none of these tasks, nor about a copy of one. */
export function notAbout(taskIds: string[]): Prisma.QuestionWhereInput {
  const elsewhere = { id: { notIn: taskIds }, exercise: { isNot: { sourceId: { in: taskIds } } } };
  return { OR: [{ taskId: null }, { task: elsewhere }] };
}

/** What a question is about, as a lead sees it. */
export interface Matter {
  /** For a question asked on an exercise, the task that it is a copy of. */
  task: Task;
  exercise: string | null;
  /** The asker's. */
  pass: FlowPass | undefined;
  askerBlind: boolean;
}

export async function loadMatter(
  tx: Db,
  { taskId, userId }: Question,
  load = loadTask,
): Promise<Matter | null> {
  if (!taskId) return null;
  const asked = await load(tx, taskId);
  const { exercise, flow } = asked;
  const task = exercise ? await load(tx, exercise.sourceId) : asked;
  const pass = flow.passes.find((each) => each.userId === userId);
  // A draft that was skipped or ran out can be taken up again.
  const askerBlind = !pass || pass.submissions === 0 || BLIND_STATUSES.includes(pass.status);
  return { task, exercise: exercise?.kind ?? null, pass, askerBlind };
}

/** For a lead, with its task locked. Reading a question counts as seeing that task's labels. */
export async function openAsLead(
  tx: Db,
  actor: Actor,
  id: string,
  acknowledge?: boolean,
): Promise<{ row: Question; matter: Matter | null }> {
  const found = await tx.question.findUnique({ where: { id } });
  if (!found) throw notFound("question");
  requireRole(actor, found.projectId, "lead", "question");
  const matter = await loadMatter(tx, found, lockTask);
  if (matter) await showLabels(tx, actor, matter.task, acknowledge);
  // Read again, as whoever held the lock may have replied.
  return { row: await tx.question.findUniqueOrThrow({ where: { id } }), matter };
}

export function whyNotDecide({ flow }: Task, leadId: string, team: Person[]): TeamQuestion["cannot"] {
  if (!mayAdjudicate(flow, leadId, team)) {
    const reason = "You worked on this task, so another lead decides the appeal.";
    return { uphold: reason, reject: reason };
  }
  if (flow.state !== "approved")
    return { uphold: "The task is out of gold. If it is approved with this answer, the appeal is upheld." };
  // Calling the task back would throw away the auditor's work, or what they found.
  if (flow.audit === "auditing")
    return { uphold: "An audit of this task is under way. The appeal can be upheld once it is closed." };
  return {};
}
