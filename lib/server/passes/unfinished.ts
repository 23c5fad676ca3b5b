import type { Queue } from "@/lib/contracts/passes";
import type { PassRole } from "@/lib/domain/project/roles";
import type { Project } from "../auth/access";
import type { Db } from "../db/client";
import { type ExerciseKind, openKind } from "@/lib/domain/training/kinds";

type Unfinished = Queue["unfinished"][number];

/** What a person holds in a role, in the order in which it is handed back to them. */
export async function listUnfinished(
  tx: Db,
  project: Project,
  userId: string,
  role: PassRole,
): Promise<Unfinished[]> {
  const rows = await tx.$queryRaw<
    (Omit<Unfinished, "dueAt" | "exercise"> & { dueAt: Date | null; kind: ExerciseKind | null })[]
  >`
    SELECT p.id, p."taskId", p.role, p.status, p.submissions, p."dueAt", e.kind, j."stepCount", left(g.text, 200) AS goal,
      CASE WHEN ${project.settings.hideIdentifiers} THEN t.id ELSE j."externalId" END AS "trajectoryId"
    FROM "Pass" p
    JOIN "Task" t ON t.id = p."taskId"
    JOIN "Trajectory" j ON j.id = t."trajectoryId"
    JOIN "GoalVersion" g ON g.id = t."goalVersionId"
    LEFT JOIN "Exercise" e ON e."taskId" = t.id
    WHERE p."userId" = ${userId} AND p.status IN ('open', 'comparing', 'rework', 'reserved')
      AND (p.role = ${role} OR e.kind <> 'check') AND t."projectId" = ${project.id}
    ORDER BY array_position(ARRAY['open', 'comparing', 'rework', 'reserved'], p.status), p."createdAt", t.seq`;
  return rows.map(({ kind, ...row }) => ({
    ...row,
    exercise: openKind(kind),
    dueAt: row.dueAt?.toISOString() ?? null,
  }));
}
