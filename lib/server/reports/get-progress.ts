import type { ProjectProgress } from "@/lib/contracts/reports";
import { TASK_STATES } from "@/lib/domain/workflow/states";
import { requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import { withheldTaskIds } from "../visibility/rule";

export async function getProgress(actor: Actor, { slug }: { slug: string }): Promise<ProjectProgress> {
  const project = await requireProject(db(), actor, slug, "member");
  const withheld = await withheldTaskIds(db(), actor, project.id);
  const rows = await db().$queryRaw<{ state: string; tasks: number; gold: number }[]>`
    SELECT state, count(*)::int AS tasks, count("goldId")::int AS gold FROM "Task"
    WHERE "projectId" = ${project.id} AND id <> ALL(${withheld}::text[]) GROUP BY state`;

  const byState = new Map(rows.map((row) => [row.state, row]));
  const states = Object.fromEntries(TASK_STATES.map((state) => [state, byState.get(state)?.tasks ?? 0]));
  return {
    total: rows.reduce((sum, { tasks }) => sum + tasks, withheld.length),
    gold: byState.get("approved")?.gold ?? 0,
    states: states as ProjectProgress["states"],
    withheld: withheld.length,
  };
}
