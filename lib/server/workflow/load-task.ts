import type { Sheet } from "@/lib/domain/cells/sheet";
import type { Workflow } from "@/lib/domain/project/roles";
import { readSettings, type Settings } from "@/lib/domain/project/settings";
import type { Rubric } from "@/lib/domain/rubric/schema";
import type { GoalBody } from "@/lib/domain/trajectory/goal";
import type { Flow, FlowContext, Person } from "@/lib/domain/workflow/flow";
import { requireRole } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, sql } from "../db/client";
import { prepared } from "../db/prepared";
import { readGoal } from "../goals/body";
import { notFound } from "../http/problem";
import { type ExerciseKind, openKind } from "@/lib/domain/training/kinds";

/** A task with all that a use case needs to decide on it, and none of its cells. */
export interface Task {
  id: string;
  projectId: string;
  project: { slug: string; workflow: Workflow; settings: Settings; mixesChecks: boolean };
  trajectory: { id: string; externalId: string };
  goal: GoalBody & { id: string; versionId: string; number: number; frozen: boolean; challenged: boolean };
  rubricId: string;
  goldId: string | null;
  flagReason: string | null;
  /** Set on one person's copy of another task. */
  exercise: { kind: ExerciseKind; sourceId: string; userId: string; keyId: string | null } | null;
  sheet: Sheet;
  flow: Flow;
  /** The ids of the passes whose steps are open. */
  revealed: string[];
}

export interface TaskRow extends Omit<Task, "goal" | "sheet"> {
  goal: Omit<Task["goal"], keyof GoalBody> & { body: string };
  rubric: Rubric;
  reasoned: string;
}

/** What `toTask` reads, from `taskJoins`. */
export const taskColumns = sql`t.id, t."projectId", t."rubricId", t."goldId", t."flagReason", r.definition AS rubric, j.reasoned,
      json_build_object('slug', o.slug, 'workflow', o.workflow, 'settings', o.settings,
        'mixesChecks', coalesce((o.training ->> 'checkPercent')::float > 0, FALSE)) AS project,
      json_build_object('id', j.id, 'externalId', j."externalId") AS trajectory,
      json_build_object('id', g."goalId", 'versionId', g.id, 'number', g.number, 'frozen', g.frozen,
        'challenged', g.challenged, 'body', g.body) AS goal,
      json_build_object('state', t.state, 'resumeState', t."resumeState", 'round', t.round, 'audit', t.audit,
        'finding', t.finding,
        'suggested', coalesce((SELECT "passIds" FROM "SuggestionArm" WHERE "taskId" = t.id AND assisted), '{}'),
        'exposed', ARRAY(SELECT "userId" FROM "Exposure"
          WHERE "taskId" = CASE WHEN e.kind = 'pilot' THEN e."sourceId" ELSE t.id END),
        'passes', ARRAY(
          SELECT json_build_object('id', id, 'userId', "userId", 'role', role, 'status', status,
            'submissions', submissions, 'dueAt', extract(epoch FROM "dueAt") * 1000,
            'time', CASE WHEN "activeMs" IS NOT NULL
              THEN json_build_object('ms', "activeMs", 'at', extract(epoch FROM "activeAt") * 1000) END)
          FROM "Pass" WHERE "taskId" = t.id ORDER BY "createdAt", id)) AS flow,
      ARRAY(SELECT id FROM "Pass" WHERE "taskId" = t.id AND revealed) AS revealed,
      CASE WHEN e.kind IS NOT NULL THEN json_build_object(
        'kind', e.kind, 'sourceId', e."sourceId", 'userId', e."userId", 'keyId', e."keyId") END AS exercise`;

export const taskJoins = sql`"Task" t
    JOIN "Project" o ON o.id = t."projectId"
    JOIN "Trajectory" j ON j.id = t."trajectoryId"
    JOIN "GoalVersion" g ON g.id = t."goalVersionId"
    JOIN "RubricVersion" r ON r.id = t."rubricId"
    LEFT JOIN "Exercise" e ON e."taskId" = t.id`;

export function toTask(row: TaskRow): Task {
  const {
    rubric,
    reasoned,
    goal: { body, ...version },
    ...task
  } = row;
  const settings = readSettings(task.project.settings);
  const goal = { ...version, ...readGoal({ body }) };
  return {
    ...task,
    project: { ...task.project, settings },
    goal,
    flow: { ...task.flow, exercise: task.exercise?.kind },
    sheet: {
      rubric,
      propagation: settings.propagation,
      subgoals: goal.subgoals,
      reasoned: [...reasoned].map((digit) => digit === "1"),
    },
  };
}

export async function loadTask(tx: Db, id: string): Promise<Task> {
  const [row] = await tx.$queryRaw<
    TaskRow[]
  >`${prepared} SELECT ${taskColumns} FROM ${taskJoins} WHERE t.id = ${id}`;
  if (!row) throw notFound("task");
  return toTask(row);
}

/** Every change to a task or its passes takes this lock first. The read is a second statement, so that it sees what the last holder wrote. */
export async function lockTask(tx: Db, id: string): Promise<Task> {
  await tx.$executeRaw`SELECT 1 FROM "Task" WHERE id = ${id} FOR NO KEY UPDATE`;
  return loadTask(tx, id);
}

export async function lockTaskAsLead(tx: Db, actor: Actor, id: string): Promise<Task> {
  const task = await lockTask(tx, id);
  requireRole(actor, task.projectId, "lead", "task");
  return task;
}

export function contextOf({ project }: Task): FlowContext {
  return { now: Date.now(), workflow: project.workflow, settings: project.settings };
}

/** The actor with the roles that they hold as a member, which an admin's powers do not add to. */
export function personOf(actor: Actor, projectId: string): Person {
  return { id: actor.id, roles: actor.roles[projectId] ?? [], standing: actor.standings?.[projectId] };
}

/** In practice, an exam or a pilot everyone annotates, whatever their role and standing. */
export function personOn(actor: Actor, task: Task): Person {
  return openKind(task.exercise?.kind)
    ? { id: actor.id, roles: ["annotator"] }
    : personOf(actor, task.projectId);
}

export function loadTeam(tx: Db, projectId: string): Promise<(Person & { name: string })[]> {
  return tx.$queryRaw`
    SELECT u.id, u.name, m.roles, m.standing FROM "Member" m JOIN "User" u ON u.id = m."userId" WHERE m."projectId" = ${projectId}`;
}

/** The members who have a pass on the task, the only ones to whom a submission or a verdict can hand it. */
export function loadWorkers(tx: Db, { id, projectId }: Task): Promise<Person[]> {
  return tx.$queryRaw`${prepared}
    SELECT "userId" AS id, roles, standing FROM "Member"
    WHERE "projectId" = ${projectId} AND "userId" = ANY(ARRAY(SELECT "userId" FROM "Pass" WHERE "taskId" = ${id}))`;
}
