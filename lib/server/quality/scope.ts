import { chunksOf } from "@/lib/domain/chunks";
import type { QualityFilter } from "@/lib/domain/quality/selection";
import { openView, type View } from "@/lib/domain/quality/view";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, transaction } from "../db/client";
import type { Input, Output } from "../http/handler";
import { invalid } from "../http/problem";
import { giveWay } from "../jobs/give-way";
import { couldLabel } from "../tasks/scope";
import { showMany, withheldTaskIds } from "../visibility/rule";
import { inProject, mayGetPass } from "../workflow/queue-sql";
import { catchUp, countPending } from "./catch-up";
import { loadFacts } from "./facts-cache";
import { paced } from "./paced";

/** A request catches up for this long; the rest is left to the job. */
const CATCH_UP_MS = 300;
const EXPOSURES_A_BATCH = 200;

/**
 * Labelled tasks that the actor could still be given blind. A narrow filter would tell them those labels.
 * Gold that the audit draw has passed over will not be offered to anyone.
 */
async function unseenTaskIds(actor: Actor, projectId: string, withheld: string[]): Promise<string[]> {
  if (!actor.roles[projectId]?.some((role) => role !== "lead")) return [];
  const rows = await db().$queryRaw<{ id: string }[]>`
    WITH open AS MATERIALIZED (
      SELECT * FROM "Task" t WHERE ${inProject(projectId)} AND ${mayGetPass}
        AND t.id <> ALL(${withheld}::text[])
        AND (SELECT body IS NOT NULL FROM "TaskFacts" WHERE "taskId" = t.id))
    SELECT t.id FROM open t WHERE ${couldLabel(actor, projectId)}`;
  return rows.map(({ id }) => id);
}

/** `hiddenIds` is asked after the facts are in hand, so that it covers them all. */
export async function viewOf(
  projectId: string,
  filter: QualityFilter,
  hiddenIds: () => Promise<string[]>,
): Promise<View> {
  const goals = await loadFacts(projectId);
  const rows = await db().rubricVersion.findMany({ where: { projectId } });
  const versions = rows.map(({ number, definition }) => ({ number, rubric: definition as Rubric }));
  return paced(openView(goals, versions, filter, new Set(await hiddenIds())));
}

export interface QualityScope {
  project: Project;
  view: View;
  withheld: string[];
  coverage: { withheld: number; unseen: number; pending: number };
}

export async function openQuality(actor: Actor, slug: string, filter: QualityFilter): Promise<QualityScope> {
  const project = await requireProject(db(), actor, slug, "lead");
  if (filter.from && filter.to && filter.from > filter.to) throw invalid("The first day is after the last.");
  const pending = (await catchUp(project.id, CATCH_UP_MS)) ? 0 : await countPending(project.id);
  let withheld: string[] = [];
  let unseen: string[] = [];
  const view = await viewOf(project.id, filter, async () => {
    withheld = await withheldTaskIds(db(), actor, project.id);
    unseen = await unseenTaskIds(actor, project.id, withheld);
    return [...withheld, ...unseen];
  });
  return { project, view, withheld, coverage: { withheld: withheld.length, unseen: unseen.length, pending } };
}

type Route = "POST /projects/{slug}/quality/exposure";

export async function exposeUnseen(actor: Actor, { slug }: Input<Route>): Promise<Output<Route>> {
  const { id } = await requireProject(db(), actor, slug, "lead");
  const unseen = await unseenTaskIds(actor, id, await withheldTaskIds(db(), actor, id));
  let exposed = 0;
  for (const batch of chunksOf(unseen, EXPOSURES_A_BATCH)) {
    exposed += (await transaction((tx) => showMany(tx, actor, id, batch))).length;
    await giveWay();
  }
  return { exposed };
}
