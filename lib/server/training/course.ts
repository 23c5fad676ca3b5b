import type { Queue } from "@/lib/contracts/passes";
import type { OpenExercise, PilotStage, Standing } from "@/lib/domain/training/kinds";
import type { Project } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, type Sql, sql } from "../db/client";
import { latestRubric } from "../imports/latest-rubric";
import { lockCandidate, type Seeker } from "../passes/take-task";
import type { Task } from "../workflow/load-task";
import { skippedBy, unsubmittedCopy, waitsForSubgoals } from "../workflow/queue-sql";
import { makeCopy, newTo, type Source, sourceColumns, trustedFor } from "./copies";

/** What stands between a person and real work. */
export interface Course {
  /** The tasks of which they have yet to get a copy, in order. */
  ahead: { kind: OpenExercise; source: Source }[];
  pilotId?: string;
  /** Why they wait when nothing is left to do. */
  then: NonNullable<Queue["emptyBecause"]>;
}

interface Row {
  standing: Standing;
  standingSince: Date;
  pilot: { id: string; stage: PilotStage; taskIds: string[] } | null;
}

async function qualification(
  tx: Db,
  { id, training }: Project,
  userId: string,
  since: Date,
): Promise<Course> {
  // A flagged one is replaced.
  const given = await tx.exercise.findMany({
    where: { projectId: id, userId, createdAt: { gte: since }, task: { state: { not: "flagged" } } },
    select: { kind: true },
  });
  const had = (kind: OpenExercise): number => given.filter((each) => each.kind === kind).length;
  const owed = {
    practice: had("exam") > 0 ? 0 : training.practiceTasks - had("practice"),
    exam: training.examTasks - had("exam"),
  };
  const { id: rubricId } = await latestRubric(tx, id);
  const ahead: Course["ahead"] = [];
  for (const kind of ["practice", "exam"] as const) {
    const sources = await tx.$queryRaw<Source[]>`
      SELECT ${sourceColumns} ${trustedFor(id, sql`${userId}`, kind)} ORDER BY t.seq LIMIT ${Math.max(0, owed[kind])}`;
    ahead.push(...sources.map((source) => ({ kind, source: { ...source, rubricId } })));
  }
  return { ahead, then: "exam-unready" };
}

async function pilotCourse(tx: Db, pilot: NonNullable<Row["pilot"]>, userId: string): Promise<Course> {
  if (pilot.stage !== "labeling") return { ahead: [], then: "pilot" };
  // Everyone answers the same questions as the first did, whatever has been edited since.
  const sources = await tx.$queryRaw<Source[]>`
    SELECT t.id, t."trajectoryId", NULL AS "goldId", coalesce(c."rubricId", t."rubricId") AS "rubricId",
      coalesce(c."goalVersionId", t."goalVersionId") AS "goalVersionId"
    FROM "Task" t LEFT JOIN LATERAL (
      SELECT c.* FROM "Exercise" e JOIN "Task" c ON c.id = e."taskId"
      WHERE e."sourceId" = t.id AND e."pilotId" = ${pilot.id} ORDER BY c.seq LIMIT 1) c ON TRUE
    WHERE t.id = ANY(${pilot.taskIds}) AND t.state = 'queued' AND ${newTo(sql`${userId}`)} ORDER BY t.seq`;
  return { ahead: sources.map((source) => ({ kind: "pilot", source })), pilotId: pilot.id, then: "pilot" };
}

/** Null for someone who may have real work. */
export async function readCourse(tx: Db, project: Project, actor: Actor): Promise<Course | null> {
  const [row] = await tx.$queryRaw<Row[]>`
    SELECT standing, "standingSince", (
      SELECT json_build_object('id', id, 'stage', stage, 'taskIds', "taskIds") FROM "Pilot"
      WHERE "projectId" = ${project.id} AND stage <> 'ended' LIMIT 1) AS pilot
    FROM "Member" WHERE "projectId" = ${project.id} AND "userId" = ${actor.id}`;
  if (!row) return null;
  if (row.standing === "qualifying") return qualification(tx, project, actor.id, row.standingSince);
  if (row.standing !== "active")
    return { ahead: [], then: row.standing === "paused" ? "paused" : "exam-failed" };
  return row.pilot && pilotCourse(tx, row.pilot, actor.id);
}

/** The person's copies `t` that wait for them. Those of an earlier course were withdrawn when it ended. */
const waitingFor = (
  project: Project,
  userId: string,
): Sql => sql`t.state = 'queued' AND ${unsubmittedCopy(project.id, userId, false)} AND NOT EXISTS (
    SELECT 1 FROM "Exercise" e JOIN "Exposure" x ON x."taskId" = e."sourceId" AND x."userId" = e."userId"
    WHERE e."taskId" = t.id AND e.kind = 'pilot')`;

export async function lockExercise(
  tx: Db,
  seeker: Seeker,
  { ahead, pilotId }: Course,
  skipped?: boolean,
): Promise<Task | null> {
  const { actor, project } = seeker;
  const wasSkipped = skippedBy(sql`${actor.id}`);
  const next = (): Promise<Task | null> =>
    lockCandidate(tx, seeker, sql`${waitingFor(project, actor.id)} AND NOT ${wasSkipped}`);
  let task = await next();
  // More than one is made only while somebody else writes the first one's subgoals.
  for (const { kind, source } of ahead) {
    if (task) break;
    await makeCopy(tx, source, { projectId: project.id, userId: actor.id, kind, role: "annotator", pilotId });
    task = await next();
  }
  return task ?? (skipped ? lockCandidate(tx, seeker, waitingFor(project, actor.id)) : null);
}

export async function describeCourse(
  tx: Db,
  project: Project,
  userId: string,
  { ahead, then }: Course,
): Promise<Pick<Queue, "available" | "skipped" | "exercise" | "emptyBecause">> {
  const waiting = await tx.$queryRaw<{ kind: OpenExercise; skipped: boolean; blocked: boolean }[]>`
    SELECT (SELECT kind FROM "Exercise" WHERE "taskId" = t.id), ${skippedBy(sql`${userId}`)} AS skipped,
      ${waitsForSubgoals} AS blocked
    FROM "Task" t WHERE ${waitingFor(project, userId)} ORDER BY t.seq`;
  const kinds = [...waiting.filter(({ skipped, blocked }) => !skipped && !blocked), ...ahead].map(
    ({ kind }) => kind,
  );
  const skipped = waiting.filter((each) => each.skipped).length;
  const reason = skipped > 0 ? "skipped" : waiting.length > 0 ? "held-by-others" : then;
  return {
    available: kinds.filter((kind) => kind === kinds[0]).length,
    skipped,
    exercise: kinds[0],
    emptyBecause: kinds.length > 0 ? null : reason,
  };
}
