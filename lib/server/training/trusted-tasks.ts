import { requireProject } from "../auth/access";
import { db, empty, sql, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import type { Handler, Output } from "../http/handler";
import { invalid } from "../http/problem";
import { filterSql, taskTables } from "../tasks/filter-sql";
import { withheldTaskIds } from "../visibility/rule";
import { inProject } from "../workflow/queue-sql";

type List = "GET /projects/{slug}/trusted-tasks";

/** How a lead's lists name a task `t` of `taskTables`. */
export const runColumns = sql`t.id, j."externalId" AS "trajectoryId", left(g.text, 200) AS goal, j."stepCount"`;

export const listTrusted: Handler<List> = async (actor, { slug, use, search, cursor, limit }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const withheld = await withheldTaskIds(db(), actor, project.id);
  const rows = await db().$queryRaw<(Output<List>["tasks"][number] & { seq: number })[]>`
    SELECT ${runColumns}, t.seq, t.audit, t.state = 'approved' AS gold, u.use
    FROM ${taskTables} LEFT JOIN "TrustedTask" u ON u."taskId" = t.id
    WHERE ${inProject(project.id)} AND t.seq > ${cursor} AND t.id <> ALL(${withheld}::text[])
      AND (t.state = 'approved' OR u.use IS NOT NULL) AND ${filterSql(project, withheld, { search })}
      ${use === "none" ? sql`AND u.use IS NULL` : use ? sql`AND u.use = ${use}` : empty}
    ORDER BY t.seq LIMIT ${limit + 1}`;
  return { tasks: rows.slice(0, limit), next: rows.length > limit ? rows[limit - 1]!.seq : null };
};

export const markTrusted: Handler<"PUT /projects/{slug}/trusted-tasks"> = (actor, { slug, ids, use }) =>
  transaction(async (tx) => {
    const { id: projectId } = await requireProject(tx, actor, slug, "lead");
    const taskIds = [...new Set(ids)];
    const fit = await tx.task.count({
      where: { id: { in: taskIds }, projectId, onlyFor: null, ...(use && { state: "approved" }) },
    });
    if (fit < taskIds.length)
      throw invalid(
        `Only this project's gold can be trusted, and ${taskIds.length - fit} of these tasks ${taskIds.length - fit === 1 ? "is" : "are"} not. Nothing was changed.`,
      );
    // Otherwise the first newcomer would write them, for every real run of the goal too.
    if (use && (await tx.task.count({ where: { id: { in: taskIds }, goalVersion: { frozen: false } } })))
      throw invalid(
        "A trusted task's goal needs its subgoals first, and one of these has none. Nothing was changed.",
      );
    await tx.trustedTask.deleteMany({ where: { taskId: { in: taskIds } } });
    if (use)
      await tx.trustedTask.createMany({
        data: taskIds.map((taskId) => ({ taskId, projectId, use })),
        skipDuplicates: true,
      });
    await recordEvent(tx, { type: "tasks.trusted", actorId: actor.id, projectId, data: { taskIds, use } });
  });
