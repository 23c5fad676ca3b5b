import type { PilotView } from "@/lib/contracts/training";
import { PASS_ROLES } from "@/lib/domain/project/roles";
import { differencesByField, type OverlappedRun } from "@/lib/domain/review/differences";
import type { PilotStage } from "@/lib/domain/training/kinds";
import { annotationsOf } from "@/lib/domain/workflow/flow";
import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, db } from "../db/client";
import type { Pilot } from "../db/generated/client";
import type { Handler } from "../http/handler";
import { loadOverlap } from "../review/overlap";
import { contestedRows } from "../review/rows";
import { taskTables } from "../tasks/filter-sql";
import { runColumns } from "../training/trusted-tasks";
import { withheldTaskIds } from "../visibility/rule";
import { loadTask } from "../workflow/load-task";

type Run = PilotView["runs"][number];

export async function describePilot(
  tx: Db,
  actor: Actor,
  project: Project,
  pilot: Pilot,
): Promise<PilotView> {
  const withheld = await withheldTaskIds(tx, actor, project.id);
  const people = await tx.$queryRaw<PilotView["people"]>`
    SELECT u.id, u.name, count(e."submittedAt")::int AS submitted
    FROM "Member" m JOIN "User" u ON u.id = m."userId"
    LEFT JOIN "Exercise" e ON e."pilotId" = ${pilot.id} AND e."userId" = u.id
    WHERE m."projectId" = ${project.id} GROUP BY u.id, m.roles, m.standing
    HAVING count(e."submittedAt") > 0 OR (
      ${pilot.stage === "labeling"} AND m.roles && ${[...PASS_ROLES]}::text[] AND m.standing IN ('active', 'qualifying'))
    ORDER BY lower(u.name)`;
  const runs = await tx.$queryRaw<Run[]>`
    SELECT ${runColumns}, t.state, NULL AS differences,
      (SELECT count("submittedAt")::int FROM "Exercise" WHERE "pilotId" = ${pilot.id} AND "sourceId" = t.id) AS submitted
    FROM ${taskTables} WHERE t.id = ANY(${pilot.taskIds}) ORDER BY t.seq`;

  const compared: OverlappedRun[] = [];
  for (const run of runs) {
    if (withheld.includes(run.id)) {
      if (project.settings.hideIdentifiers) run.trajectoryId = run.id;
      continue;
    }
    const task = pilot.stage !== "labeling" && (await loadTask(tx, run.id));
    if (!task || annotationsOf(task.flow).length < 2) continue;
    const { rows, answers } = await loadOverlap(tx, task);
    compared.push({ goalId: task.goal.id, sheet: task.sheet, rows, answers });
    run.differences = {
      differing: contestedRows(rows).length,
      compared: rows.filter(({ status }) => status !== "uncompared").length,
    };
  }
  const { id, stage, createdAt } = pilot;
  return {
    id,
    stage: stage as PilotStage,
    startedAt: createdAt.toISOString(),
    people,
    runs,
    fields: differencesByField(compared),
  };
}

export const getPilot: Handler<"GET /projects/{slug}/pilot"> = async (actor, { slug }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const pilot = await db().pilot.findFirst({
    where: { projectId: project.id },
    orderBy: { createdAt: "desc" },
  });
  return { pilot: pilot && (await describePilot(db(), actor, project, pilot)) };
};
