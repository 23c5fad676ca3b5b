import type { TaskRow } from "@/lib/contracts/task-list";
import type { Project } from "../auth/access";
import type { Db, Sql } from "../db/client";
import { involved } from "./filter-sql";
import { inProject } from "../workflow/queue-sql";

export type ListedTask = TaskRow & { seq: number; flagReason: string | null };

/** `rest` goes on from WHERE, over a task `t`, its trajectory `j` and its goal version `g`. No step is read. */
export async function readTaskRows(
  tx: Db,
  project: Project,
  withheld: string[],
  rest: Sql,
): Promise<ListedTask[]> {
  const rows = await tx.$queryRaw<(Omit<ListedTask, "stateSince" | "withheld"> & { stateSince: Date })[]>`
    SELECT t.id, t.seq, t.state, t."stateSince", t.audit, t."flagReason", j."externalId" AS "trajectoryId",
      t.priority, left(j."policyName", 500) AS policy, j."stepCount", left(g.text, 200) AS goal,
      (SELECT json_build_object('id', u.id, 'name', u.name) FROM "Pass" p JOIN "User" u ON u.id = p."userId"
       WHERE p."taskId" = t.id AND p."dueAt" IS NOT NULL LIMIT 1) AS holder,
      (SELECT coalesce(json_agg(json_build_object('id', u.id, 'name', u.name, 'role', p.role) ORDER BY p."createdAt"), '[]')
       FROM "Pass" p JOIN "User" u ON u.id = p."userId" WHERE p."taskId" = t.id AND ${involved}) AS people
    FROM "Task" t JOIN "Trajectory" j ON j.id = t."trajectoryId" JOIN "GoalVersion" g ON g.id = t."goalVersionId"
    WHERE ${inProject(project.id)} AND ${rest}`;
  return rows.map((row) => ({
    ...row,
    stateSince: row.stateSince.toISOString(),
    withheld: false,
    ...(withheld.includes(row.id) && {
      withheld: true,
      audit: null,
      holder: null,
      people: [],
      ...(project.settings.hideIdentifiers && { trajectoryId: row.id, policy: null }),
    }),
  }));
}
