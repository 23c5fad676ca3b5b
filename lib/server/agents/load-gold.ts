import type { Run } from "@/lib/domain/agents/facts";
import type { Layouts } from "@/lib/domain/agents/measure";
import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, sql } from "../db/client";
import { showCount } from "../tasks/scope";
import { withheldTaskIds } from "../visibility/rule";
import { catchUp, loadLayouts, taskSlices } from "./gold-facts";
import { recallFacts } from "./recent-facts";

/** After a large adoption, a request reads what it can in this time and says how much is left. */
const CATCH_UP_MS = 3000;

export interface SeenGold {
  project: Project;
  layouts: Layouts;
  runs: Run[];
  pending: number;
  withheld: number;
}

/** The facts of all the current gold that this lead may see. */
export async function loadGold(actor: Actor, slug: string, acknowledged: boolean): Promise<SeenGold> {
  const project = await requireProject(db(), actor, slug, "lead");
  const withheld = await withheldTaskIds(db(), actor, project.id);
  const layouts = await loadLayouts(project.id);
  const gold: SeenGold = { project, layouts, runs: [], pending: 0, withheld: withheld.length };
  const labels = actor.roles[project.id]?.some((role) => role !== "lead");
  let deadline: number | undefined;

  for await (const slice of taskSlices(project.id)) {
    if (labels) await showCount(actor, project, { state: "approved" }, slice, acknowledged);
    const where = sql`${slice} AND t.id <> ALL(${withheld}::text[])`;
    let part = await recallFacts(where);
    if (part.pending > 0 && performance.now() < (deadline ??= performance.now() + CATCH_UP_MS)) {
      await catchUp(layouts, where, deadline);
      part = await recallFacts(where);
    }
    gold.runs.push(...part.runs);
    gold.pending += part.pending;
  }
  return gold;
}
