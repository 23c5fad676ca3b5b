import type { InboxItem } from "@/lib/contracts/task-list";
import type { PassRole } from "@/lib/domain/project/roles";
import { wantedRole } from "@/lib/domain/workflow/eligibility";
import { BLIND_STATUSES } from "@/lib/domain/workflow/states";
import { requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, type Sql, sql } from "../db/client";
import { badCursor, pageBy } from "../db/paging";
import type { Input, Output } from "../http/handler";
import { withheldTaskIds } from "../visibility/rule";
import { expireClaims } from "../workflow/expire-claims";
import { eligible, inProject, skippedBy, waitsFor } from "../workflow/queue-sql";
import { adjudicationCauses } from "./adjudication-causes";
import { type ListedTask, readTaskRows } from "./task-rows";

type Route = "GET /projects/{slug}/inbox";
type Kind = InboxItem["kind"];

const member = sql`m."userId"`;
const staff = (projectId: string, role: PassRole): Sql =>
  sql`"Member" m WHERE m."projectId" = ${projectId} AND ${role} = ANY(m.roles) AND m.standing IN ('active', 'qualifying')`;

const stuckFor = (projectId: string, role: PassRole): Sql => sql`(${waitsFor(role)} AND NOT EXISTS (
  SELECT 1 FROM ${staff(projectId, role)} AND ${eligible(member, role)} AND NOT ${skippedBy(member)}))`;

/** The queue may hold a million, but a task that no annotator can take is one that the newest of them has touched. */
async function stuck(projectId: string): Promise<Sql> {
  const [newest] = await db().$queryRaw<{ id: string }[]>`
    SELECT m."userId" AS id FROM ${staff(projectId, "annotator")} ORDER BY m."createdAt" DESC LIMIT 1`;
  const touched = ({ id }: { id: string }): Sql => sql`t.id = ANY(ARRAY(
    SELECT "taskId" FROM "Pass" WHERE "userId" = ${id} UNION SELECT "taskId" FROM "Exposure" WHERE "userId" = ${id}))`;
  const queued = newest
    ? sql`${touched(newest)} AND ${stuckFor(projectId, "annotator")}`
    : sql`${inProject(projectId)} AND ${waitsFor("annotator")}`;
  const waiting = (role: PassRole): Sql =>
    sql`SELECT id FROM "Task" t WHERE ${inProject(projectId)} AND ${stuckFor(projectId, role)}`;
  // Joined by OR, the three would make the planner read every task.
  return sql`t.id = ANY(ARRAY(
    SELECT id FROM "Task" t WHERE ${queued} UNION ALL ${waiting("reviewer")} UNION ALL ${waiting("auditor")}))`;
}

/** One task stands for each challenged list. A challenge is someone's goal answer, so it waits while the lead is blind on that goal. */
const challenged = (actor: Actor, projectId: string): Sql => sql`t.id IN (
  SELECT DISTINCT ON (v.id) s.id FROM "GoalVersion" v JOIN "Task" s ON s."goalVersionId" = v.id
  WHERE v.challenged AND s."projectId" = ${projectId} AND s."onlyFor" IS NULL AND NOT EXISTS (
    SELECT 1 FROM "Pass" p JOIN "Task" own ON own.id = p."taskId"
    WHERE p."userId" = ${actor.id} AND p.status = ANY(${BLIND_STATUSES}) AND own."goalVersionId" = v.id)
  ORDER BY v.id, s.seq)`;

const reasons: Record<Kind, (task: ListedTask) => string> = {
  adjudication: ({ audit }) =>
    audit === "disagree"
      ? "An audit differs from the gold answer."
      : "It needs a lead's ruling to become gold.",
  flagged: ({ flagReason }) => flagReason ?? "It was flagged.",
  needs_goal: () => "Its files hold no goal.",
  subgoals: () => "Someone judged its subgoals incomplete, overlapping or out of order.",
  stuck: (task) =>
    `No ${wantedRole(task)} can take it: there is none, or each is paused, has skipped it, worked on it or seen its labels.`,
};

export async function getInbox(
  actor: Actor,
  { slug, kind: only, cursor, limit }: Input<Route>,
): Promise<Output<Route>> {
  const project = await requireProject(db(), actor, slug, "lead");
  await expireClaims(project.id);
  const withheld = await withheldTaskIds(db(), actor, project.id);
  const conditions: Record<Kind, Sql> = {
    adjudication: sql`t.state = 'adjudication'`,
    flagged: sql`t.state = 'flagged'`,
    needs_goal: sql`t.state = 'needs_goal'`,
    subgoals: challenged(actor, project.id),
    stuck: await stuck(project.id),
  };

  const inbox: Output<Route> = {
    items: [],
    counts: { adjudication: 0, flagged: 0, needs_goal: 0, subgoals: 0, stuck: 0 },
    next: null,
  };
  const kinds = Object.keys(conditions) as Kind[];
  // A cursor holds one for each kind, with dots between. That of a kind which has ended is empty.
  const cursors = cursor?.split(".");
  if (cursors && cursors.length !== kinds.length) throw badCursor();
  const nexts = kinds.map(() => "");
  for (const [at, kind] of kinds.entries()) {
    const where = sql`${conditions[kind]} AND t.id <> ALL(${withheld})`;
    const [total] = await db().$queryRaw<
      { n: number }[]
    >`SELECT count(*)::int AS n FROM "Task" t WHERE ${inProject(project.id)} AND ${where}`;
    if (!total?.n) continue;
    inbox.counts[kind] = total.n;
    if ((only && kind !== only) || cursors?.[at] === "") continue;

    const { from, take, cut } = pageBy({ cursor: cursors?.[at], limit }, "asc", {
      since: "time",
      seq: "int",
    });
    const after = from
      ? sql`(t."stateSince", t.seq) > (${from.since.toISOString()}::timestamptz, ${from.seq}::int)`
      : sql`TRUE`;
    const rest = sql`${where} AND ${after} ORDER BY t."stateSince", t.seq LIMIT ${take}`;
    const tasks = await readTaskRows(db(), project, withheld, rest);
    const { page, next } = cut(tasks.map((task) => ({ ...task, since: new Date(task.stateSince) })));
    const causes =
      kind === "adjudication"
        ? await adjudicationCauses(
            db(),
            page.map(({ id }) => id),
          )
        : undefined;
    inbox.items.push(
      ...page.map((task) => ({ kind, task, reason: causes?.get(task.id) ?? reasons[kind](task) })),
    );
    nexts[at] = next ?? "";
  }
  return { ...inbox, next: nexts.some(Boolean) ? nexts.join(".") : null };
}
