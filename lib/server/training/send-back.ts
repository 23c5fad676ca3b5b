import { reviewAgain } from "@/lib/domain/workflow/lead-moves";
import { requireProject } from "../auth/access";
import { db, type Sql, sql, transaction } from "../db/client";
import type { Handler } from "../http/handler";
import { conflict, notFound } from "../http/problem";
import { giveWay } from "../jobs/give-way";
import { withheldTaskIds } from "../visibility/rule";
import { loadTeam, lockTask } from "../workflow/load-task";
import { move } from "../workflow/move";
import { inProject } from "../workflow/queue-sql";

/** FROM and WHERE for the gold `t` that rests on the user's work since then, and that no lead or auditor has confirmed. */
export const goldInDoubt = (projectId: string, user: Sql, since: Sql): Sql => sql`
  FROM "Pass" p JOIN "Task" t ON t.id = p."taskId"
  WHERE p."userId" = ${user} AND p.status = 'submitted' AND p.role <> 'auditor' AND ${inProject(projectId)}
    AND t.state = 'approved' AND t.audit IS DISTINCT FROM 'agree'
    AND (SELECT max("createdAt") FROM "Revision" WHERE "passId" = p.id) >= ${since}
    AND (SELECT provenance ->> 'via' FROM "Revision" WHERE id = t."goldId") <> 'adjudication'`;

export const sendBack: Handler<"POST /projects/{slug}/members/{userId}/send-back"> = async (
  actor,
  { slug, userId, since },
) => {
  const { id: projectId } = await requireProject(db(), actor, slug, "lead");
  const member = await db().member.findUnique({ where: { projectId_userId: { projectId, userId } } });
  if (!member) throw notFound("member");
  const from = since ? new Date(since) : member.doubtSince;
  if (member.standing !== "paused") throw conflict("Pause this person first, so that they add nothing more.");
  if (!from) throw conflict("Their work has been sent back already.");

  const withheld = await withheldTaskIds(db(), actor, projectId);
  const tasks = await db().$queryRaw<{ id: string }[]>`
    SELECT t.id ${goldInDoubt(projectId, sql`${userId}`, sql`${from}`)} AND t.id <> ALL(${withheld}::text[]) ORDER BY t.seq`;
  const team = await loadTeam(db(), projectId);
  const sent = { review: 0, adjudication: 0, withheld: withheld.length };
  for (const { id } of tasks) {
    const to = await transaction(async (tx) => {
      const task = await lockTask(tx, id);
      if (task.flow.state !== "approved") return null;
      const state = await move(tx, task, { type: "sent-back", actorId: actor.id }, (flow) => {
        reviewAgain(flow, team);
        return flow.state;
      });
      if (state === "adjudication") return state;
      await tx.task.updateMany({ where: { id }, data: { goldId: null } });
      return "review";
    });
    if (to) sent[to]++;
    await giveWay();
  }
  if (withheld.length === 0)
    await db().member.updateMany({ where: { projectId, userId }, data: { doubtSince: null } });
  return sent;
};
