import type { TaskFilter } from "@/lib/contracts/task-filter";
import { type Shares, type Split, splitOf, splitSizes } from "@/lib/domain/releases/splits";
import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, db } from "../db/client";
import { selectGold, showSelection } from "../exports/selection";
import type { Handler } from "../http/handler";
import { invalid } from "../http/problem";
import { goalGroups } from "./goal-groups";

interface Plan {
  members: { taskId: string; revisionId: string; split: Split; group: string; steps: number }[];
  awaitingAudit: number;
  withheld: number;
}

/** Which gold a release would hold, and in which splits. */
export async function planRelease(
  tx: Db,
  actor: Actor,
  project: Project,
  filter: TaskFilter,
  shares: Shares,
): Promise<Plan> {
  const { revisionIds, awaitingAudit, withheld } = await selectGold(tx, actor, project, filter);
  const rows = await tx.$queryRaw<{ taskId: string; revisionId: string; goalId: string; steps: number }[]>`
    SELECT r."taskId", r.id AS "revisionId", v."goalId", j."stepCount" AS steps
    FROM "Revision" r JOIN "GoalVersion" v ON v.id = r."goalVersionId"
    JOIN "Task" t ON t.id = r."taskId" JOIN "Trajectory" j ON j.id = t."trajectoryId"
    WHERE r.id = ANY(${revisionIds}::text[])`;
  const groupOf = await goalGroups(tx, project.id);
  const members = rows.map(({ goalId, ...row }) => {
    const group = groupOf(goalId);
    return { ...row, group, split: splitOf(group, shares) };
  });
  return { members, awaitingAudit, withheld };
}

export const previewRelease: Handler<"GET /projects/{slug}/releases/preview"> = async (actor, input) => {
  const { slug, validation, test, acknowledge, ...filter } = input;
  const project = await requireProject(db(), actor, slug, "lead");
  if (validation + test > 100) throw invalid("Validation and test cannot add up to more than 100.");
  const shares = { train: 100 - validation - test, validation, test };
  await showSelection(actor, project, filter, acknowledge);
  const { members, ...counts } = await planRelease(db(), actor, project, filter, shares);
  return { ...counts, sizes: splitSizes(members) };
};
