import type { Standing } from "@/lib/domain/training/kinds";
import { readRules, type TrainingRules } from "@/lib/domain/training/rules";
import type { Marked } from "@/lib/domain/training/score";
import { type Db, lockName } from "../db/client";
import { recordEvent } from "../events/record";
import { notify } from "../notices/notify";
import { releaseWork } from "../workflow/release-work";
import { withdrawCopies } from "./copies";

const TOLD: Record<Standing, string> = {
  active: "You can take on real work.",
  qualifying: "Your next tasks are practice and an exam. Pass it to get real work.",
  failed: "Your exam fell short of the pass mark. A lead can give you another.",
  paused: "Your work in this project is paused until a lead has looked at it.",
};

export interface StandingChange {
  projectId: string;
  userId: string;
  standing: Standing;
  /** Null where a score decided it. */
  actorId: string | null;
  doubtSince?: Date;
  /** What the person is told, in place of the usual words. */
  text?: string;
}

/** Someone who is no longer active gives back all that they hold. */
export async function setStanding(tx: Db, change: StandingChange): Promise<void> {
  const { projectId, userId, standing, actorId, doubtSince = null, text = TOLD[standing] } = change;
  // Claims take this lock too, so none slips in beside a pause.
  await lockName(tx, `claim:${projectId}:${userId}`);
  await tx.member.updateMany({
    where: { projectId, userId },
    data: { standing, standingSince: new Date(), doubtSince },
  });
  await withdrawCopies(tx, {
    projectId,
    userId,
    kind: { in: standing === "active" ? ["practice", "exam"] : ["practice", "exam", "pilot"] },
  });
  if (standing !== "active")
    await releaseWork(
      tx,
      actorId ? { id: actorId } : null,
      projectId,
      { id: userId, roles: [] },
      "member-paused",
    );
  await recordEvent(tx, { type: "member.standing", actorId, projectId, data: { userId, standing } });
  await notify(tx, [userId], { projectId, kind: "standing", text, page: "" });
}

export async function clearStanding(tx: Db, projectId: string, userId: string): Promise<void> {
  if (await tx.member.count({ where: { projectId, userId, standing: { not: "active" } } }))
    await setStanding(tx, { projectId, userId, standing: "active", actorId: null });
}

export interface TrackRecord {
  name: string;
  standing: Standing;
  since: Date;
  rules: TrainingRules;
  /** Oldest first. */
  marked: Marked[];
}

/** A member's exams or checks since their standing last changed. */
export async function readTrackRecord(
  tx: Db,
  projectId: string,
  userId: string,
  kind: "exam" | "check",
): Promise<TrackRecord | null> {
  const member = await tx.member.findUnique({
    where: { projectId_userId: { projectId, userId } },
    include: { user: { select: { name: true } }, project: { select: { training: true } } },
  });
  if (!member) return null;
  const marked = await tx.$queryRaw<Marked[]>`
    SELECT tally, "submittedAt" AS at FROM "Exercise"
    WHERE "projectId" = ${projectId} AND "userId" = ${userId} AND kind = ${kind} AND "submittedAt" >= ${member.standingSince}
    ORDER BY "submittedAt"`;
  const { user, project, standing, standingSince: since } = member;
  return {
    name: user.name,
    standing: standing as Standing,
    since,
    rules: readRules(project.training),
    marked,
  };
}
