import type { Tally } from "@/lib/domain/review/schema";
import { scoreOf } from "@/lib/domain/training/score";
import { requireProject } from "../auth/access";
import { db } from "../db/client";
import type { Handler, Output } from "../http/handler";
import { taskTables } from "../tasks/filter-sql";
import { withheldTaskIds } from "../visibility/rule";
import { runColumns } from "./trusted-tasks";

type Route = "GET /projects/{slug}/members/{userId}/exercises";
type Row = Omit<Output<Route>["exercises"][number], "at" | "score"> & { at: Date; tally: Tally | null };

export const listExercises: Handler<Route> = async (actor, { slug, userId }) => {
  const { id: projectId } = await requireProject(db(), actor, slug, "lead");
  const withheld = await withheldTaskIds(db(), actor, projectId);
  const rows = await db().$queryRaw<Row[]>`
    SELECT ${runColumns}, e.kind, e.tally, coalesce(e."submittedAt", e."createdAt") AS at, t.state = 'flagged' AS flagged
    FROM ${taskTables} JOIN "Exercise" e ON e."taskId" = t.id
    WHERE e."projectId" = ${projectId} AND e."userId" = ${userId} AND e.kind <> 'pilot'
      AND e."sourceId" <> ALL(${withheld}::text[]) AND (e."submittedAt" IS NOT NULL OR t.state <> 'archived')
    ORDER BY at DESC LIMIT 200`;
  return {
    exercises: rows.map(({ at, tally, ...row }) => ({
      ...row,
      at: at.toISOString(),
      score: tally && scoreOf([tally]),
    })),
  };
};
