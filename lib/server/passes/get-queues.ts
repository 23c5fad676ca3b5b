import type { Queue } from "@/lib/contracts/passes";
import { PASS_ROLES, type PassRole, WORKFLOW_ROLES } from "@/lib/domain/project/roles";
import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, db, type Sql, sql } from "../db/client";
import type { Input, Output } from "../http/handler";
import { expireClaims } from "../workflow/expire-claims";
import { eligible, skippedBy, waitsFor, waitsForSubgoals } from "../workflow/queue-sql";
import { listUnfinished } from "./unfinished";
import { describeCourse, readCourse } from "../training/course";
import { mayMeetChecks } from "../training/hidden-checks";

const COUNTED = 1000;

const stages: Record<PassRole, { held: Sql; upstream: Sql }> = {
  annotator: { held: sql`t.state = 'annotating'`, upstream: sql`t.state = 'needs_goal'` },
  reviewer: {
    held: sql`t.state = 'reviewing'`,
    upstream: sql`t.state IN ('needs_goal', 'queued', 'annotating', 'rework')`,
  },
  auditor: {
    held: sql`t.audit = 'auditing'`,
    upstream: sql`t.state NOT IN ('approved', 'archived', 'flagged')`,
  },
};

export async function describeQueue(tx: Db, project: Project, actor: Actor, role: PassRole): Promise<Queue> {
  const userId = actor.id;
  const unfinished = await listUnfinished(tx, project, userId, role);
  const course = await readCourse(tx, project, actor);
  if (course) return { role, unfinished, ...(await describeCourse(tx, project, userId, course)) };

  const user = sql`${userId}`;
  const tasks = (where: Sql): Sql =>
    sql`SELECT 1 FROM "Task" t WHERE t."projectId" = ${project.id} AND ${where}`;
  const real = sql`t."onlyFor" IS NULL`;
  const uncounted = mayMeetChecks(actor, project) || undefined;
  const count = async (where: Sql, limit = 1): Promise<number> => {
    const [row] = await tx.$queryRaw<
      { n: number }[]
    >`SELECT count(*)::int AS n FROM (${tasks(where)} LIMIT ${limit}) AS found`;
    return row?.n ?? 0;
  };
  const mine = sql`${waitsFor(role)} AND ${eligible(user, role)}`;
  const available = await count(
    sql`${mine} AND NOT ${skippedBy(user)} AND NOT ${waitsForSubgoals} AND (${real} OR ${!!uncounted})`,
    uncounted ? 1 : COUNTED,
  );
  const skipped = await count(sql`${mine} AND ${skippedBy(user)}`, COUNTED);

  async function whyEmpty(): Promise<Queue["emptyBecause"]> {
    if (skipped > 0) return "skipped";
    const heldByMe = sql`EXISTS (SELECT 1 FROM "Pass" p WHERE p."taskId" = t.id AND p."userId" = ${userId} AND p."dueAt" IS NOT NULL)`;
    if (
      (await count(sql`${real} AND ${mine}`)) ||
      (await count(sql`${real} AND ${stages[role].held} AND NOT ${heldByMe}`))
    )
      return "held-by-others";
    if (await count(sql`${real} AND ${waitsFor(role)}`)) return "not-eligible";
    return (await count(sql`${real} AND ${stages[role].upstream}`)) ? "upstream" : "none-left";
  }
  return {
    role,
    available,
    uncounted,
    skipped,
    unfinished,
    emptyBecause: available > 0 ? null : await whyEmpty(),
  };
}

type Route = "GET /projects/{slug}/queues";

export async function getQueues(actor: Actor, { slug }: Input<Route>): Promise<Output<Route>> {
  const project = await requireProject(db(), actor, slug, "member");
  await expireClaims(project.id);
  const roles = PASS_ROLES.filter(
    (role) => actor.roles[project.id]?.includes(role) && WORKFLOW_ROLES[project.workflow].includes(role),
  );
  return { queues: await Promise.all(roles.map((role) => describeQueue(db(), project, actor, role))) };
}
