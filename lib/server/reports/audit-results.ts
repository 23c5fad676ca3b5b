import type { Audits } from "@/lib/contracts/reports";
import { auditRate } from "@/lib/domain/reports/audit-rate";
import type { Tally } from "@/lib/domain/review/schema";
import type { AuditState } from "@/lib/domain/workflow/states";
import { db } from "../db/client";

const LATEST = 10;

export async function auditResults(projectId: string, withheld: string[]): Promise<Audits> {
  // An archived task keeps its place in the audit queue, but nobody is offered it.
  const groups = await db().$queryRaw<{ goalId: string; audit: AuditState; count: number }[]>`
    SELECT v."goalId", t.audit, count(*)::int AS count
    FROM "Task" t JOIN "GoalVersion" v ON v.id = t."goalVersionId"
    WHERE t."projectId" = ${projectId} AND t.audit IS NOT NULL AND t.id <> ALL(${withheld}::text[])
      AND NOT (t.audit = 'waiting' AND t.state = 'archived')
    GROUP BY v."goalId", t.audit`;
  const counts = { waiting: 0, auditing: 0, agree: 0, disagree: 0 };
  for (const { audit, count } of groups) counts[audit] += count;
  const finished = groups.filter(({ audit }) => audit === "agree" || audit === "disagree");

  const shown = { projectId, id: { notIn: withheld } };
  const undrawn = await db().task.count({ where: { ...shown, state: "approved", auditPool: { not: null } } });
  const verdicts = await db().verdict.findMany({
    where: { pass: { role: "auditor", status: "submitted", task: shown } },
    orderBy: { seq: "desc" },
    take: LATEST,
    select: {
      decision: true,
      tally: true,
      createdAt: true,
      pass: {
        select: {
          user: { select: { name: true } },
          task: { select: { id: true, trajectory: { select: { externalId: true } } } },
        },
      },
    },
  });

  return {
    ...counts,
    rate: auditRate(finished.map(({ audit, ...group }) => ({ ...group, agreed: audit === "agree" }))),
    undrawn,
    latest: verdicts.map(({ decision, tally, createdAt, pass }) => {
      const { steps, task } = tally as Tally;
      return {
        taskId: pass.task.id,
        trajectoryId: pass.task.trajectory.externalId,
        auditor: pass.user.name,
        decision: decision as "agree" | "disagree",
        differing: steps.differing + task.differing,
        compared: steps.compared + task.compared,
        at: createdAt.toISOString(),
      };
    }),
  };
}
