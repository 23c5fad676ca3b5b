import type { ProjectProgress } from "@/lib/contracts/reports";
import { TASK_STATES } from "@/lib/domain/workflow/states";
import { requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import { withheldTaskIds } from "../visibility/rule";
import { mayMeetChecks } from "../training/hidden-checks";
import { inProject } from "../workflow/queue-sql";

export async function getProgress(actor: Actor, { slug }: { slug: string }): Promise<ProjectProgress> {
  const project = await requireProject(db(), actor, slug, "member");
  const withheld = await withheldTaskIds(db(), actor, project.id);
  const rows = await db().$queryRaw<{ state: string; tasks: number; gold: number }[]>`
    SELECT state, count(*)::int AS tasks, count("goldId")::int AS gold FROM "Task" t
    WHERE ${inProject(project.id)} AND id <> ALL(${withheld}::text[]) GROUP BY state`;

  const total = rows.reduce((sum, { tasks }) => sum + tasks, withheld.length);
  // A count that moves with real work alone would show which tasks are checks.
  const hidden = mayMeetChecks(actor, project);
  const byState = new Map((hidden ? [] : rows).map((row) => [row.state, row]));
  const states = Object.fromEntries(TASK_STATES.map((state) => [state, byState.get(state)?.tasks ?? 0]));
  return {
    total,
    gold: byState.get("approved")?.gold ?? 0,
    states: states as ProjectProgress["states"],
    withheld: hidden ? total : withheld.length,
    uncounted: hidden || undefined,
  };
}
