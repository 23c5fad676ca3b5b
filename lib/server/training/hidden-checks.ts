import { randomInt } from "node:crypto";
import { failsChecks, lastGoodCheck } from "@/lib/domain/training/score";
import { isLead, type Project } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, empty, sql } from "../db/client";
import { notifyTeam } from "../notices/notify";
import { earn } from "../pay/earn";
import type { Seeker } from "../passes/take-task";
import { loadTask, type Task } from "../workflow/load-task";
import { makeCopy, type Source, sourceColumns, trustedFor } from "./copies";
import { readTrackRecord, setStanding } from "./standing";
import { usesSubgoals } from "@/lib/domain/rubric/fields";
import type { Rubric } from "@/lib/domain/rubric/schema";

/** Leads can list the trusted tasks, so nothing could be hidden from them. */
export function mayMeetChecks(actor: Actor, project: Project): boolean {
  return project.training.checkPercent > 0 && !actor.system && !isLead(actor, project.id);
}

/** At the project's rate, a check to hand out in place of the real task that was next. Each draw is independent, so none can be foreseen. */
export async function drawCheck(tx: Db, { actor, project, role }: Seeker, real: Task): Promise<Task | null> {
  // An audit is itself a comparison with gold.
  if (role === "auditor" || randomInt(10_000) >= project.training.checkPercent * 100) return null;
  // A reviewer is shown the key as an annotator's work, so it must be a whole answer to the same questions.
  const whole = sql`AND t."rubricId" = ${real.rubricId}
    AND (SELECT provenance ->> 'annotator' FROM "Revision" WHERE id = t."goldId") IS NOT NULL`;
  // Gold from before the rubric asked about subgoals has none to show.
  const versions = await tx.rubricVersion.findMany({ where: { projectId: project.id } });
  const fitting = versions.filter(
    ({ definition }) => usesSubgoals(definition as Rubric) || !usesSubgoals(real.sheet.rubric),
  );
  const [source] = await tx.$queryRaw<Source[]>`
    SELECT ${sourceColumns} ${trustedFor(project.id, sql`${actor.id}`, "check")} ${role === "reviewer" ? whole : empty}
      AND t."rubricId" = ANY(${fitting.map(({ id }) => id)})
    ORDER BY random() LIMIT 1`;
  if (!source) return null;
  const copy = { projectId: project.id, userId: actor.id, kind: "check", role } as const;
  return loadTask(tx, await makeCopy(tx, { ...source, rubricId: real.rubricId }, copy));
}

/** Follows a person's work on a hidden check. An approved one is paid as any task is, and makes no gold. */
export async function closeCheck(tx: Db, task: Task, userId: string): Promise<void> {
  if (task.flow.state === "approved") await earn(tx, task);
  await judgeChecks(tx, task.projectId, userId);
}

/** Pauses the person if their latest checks are below the bar. */
async function judgeChecks(tx: Db, projectId: string, userId: string): Promise<void> {
  const record = await readTrackRecord(tx, projectId, userId, "check");
  if (record?.standing !== "active" || !failsChecks(record.marked, record.rules)) return;
  await setStanding(tx, {
    projectId,
    userId,
    standing: "paused",
    actorId: null,
    doubtSince: lastGoodCheck(record.marked, record.rules) ?? record.since,
    text: "Your recent work differed too often from trusted answers, so it is paused until a lead has looked at it.",
  });
  const text = `${record.name} fell below the bar on hidden checks, and is paused.`;
  await notifyTeam(tx, "leads", { projectId, kind: "paused", text, page: "training" });
}
