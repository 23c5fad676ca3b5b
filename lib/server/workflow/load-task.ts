import type { Sheet } from "@/lib/domain/cells/sheet";
import type { Role, Workflow } from "@/lib/domain/project/roles";
import { readSettings, type Settings } from "@/lib/domain/project/settings";
import type { Rubric } from "@/lib/domain/rubric/schema";
import type { GoalBody } from "@/lib/domain/trajectory/goal";
import type { Flow, FlowContext, Person } from "@/lib/domain/workflow/flow";
import { requireRole } from "../auth/access";
import type { Actor } from "../auth/actor";
import type { Db } from "../db/client";
import { readGoal } from "../goals/body";
import { notFound } from "../http/problem";
import { type ExerciseKind, openKind, type Standing } from "@/lib/domain/training/kinds";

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

interface Row extends Omit<Task, "goal" | "sheet"> {
  goal: Omit<Task["goal"], keyof GoalBody> & { body: string };
  rubric: Rubric;
  reasoned: string;
}

export async function loadTask(tx: Db, id: string): Promise<Task> {
  const [row] = await tx.$queryRaw<Row[]>`
    SELECT t.id, t."projectId", t."rubricId", t."goldId", t."flagReason", r.definition AS rubric, j.reasoned,
      json_build_object('slug', o.slug, 'workflow', o.workflow, 'settings', o.settings,
        'mixesChecks', coalesce((o.training ->> 'checkPercent')::float > 0, FALSE)) AS project,
      json_build_object('id', j.id, 'externalId', j."externalId") AS trajectory,
      json_build_object('id', g."goalId", 'versionId', g.id, 'number', g.number, 'frozen', g.frozen,
        'challenged', g.challenged, 'body', g.body) AS goal,
      json_build_object('state', t.state, 'resumeState', t."resumeState", 'round', t.round, 'audit', t.audit,
        'finding', t.finding, 'exercise', e.kind,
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
        'kind', e.kind, 'sourceId', e."sourceId", 'userId', e."userId", 'keyId', e."keyId") END AS exercise
    FROM "Task" t
    JOIN "Project" o ON o.id = t."projectId"
    JOIN "Trajectory" j ON j.id = t."trajectoryId"
    JOIN "GoalVersion" g ON g.id = t."goalVersionId"
    JOIN "RubricVersion" r ON r.id = t."rubricId"
    LEFT JOIN "Exercise" e ON e."taskId" = t.id
    WHERE t.id = ${id}`;
  if (!row) throw notFound("task");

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
    sheet: {
      rubric,
      propagation: settings.propagation,
      subgoals: goal.subgoals,
      reasoned: [...reasoned].map((digit) => digit === "1"),
    },
  };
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

export async function loadTeam(tx: Db, projectId: string): Promise<(Person & { name: string })[]> {
  const members = await tx.member.findMany({
    where: { projectId },
    select: { roles: true, standing: true, user: { select: { id: true, name: true } } },
  });
  return members.map(({ roles, standing, user }) => ({
    ...user,
    roles: roles as Role[],
    standing: standing as Standing,
  }));
}
