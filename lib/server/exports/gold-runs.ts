import type { Cells } from "@/lib/domain/cells/cell";
import type { Provenance } from "@/lib/domain/review/provenance";
import type { Rubric } from "@/lib/domain/rubric/schema";
import type { AuditState } from "@/lib/domain/workflow/states";
import type { GoldRun } from "@/lib/formats/exporters/exporter";
import type { Project } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, sql } from "../db/client";
import type { RubricVersion } from "../db/generated/client";
import { type NameOf, namerFor, type Naming } from "./people";
import { runColumns, runPages, type RunRow, type RunSource, type WithRun } from "./run-pages";

interface GoldRow extends RunRow {
  audit: AuditState | null;
  cells: Cells;
  provenance: Provenance;
  approvedAt: Date;
  rubricId: string;
  format: string;
  reasoned: string;
}

export const goldRevisions: RunSource<GoldRow> = {
  taskId: sql`(SELECT "taskId" FROM "Revision" WHERE id = wanted.id)`,
  read: (tx, ids) => tx.$queryRaw<GoldRow[]>`
    SELECT ${runColumns}, t.audit, r.cells, r.provenance, r."createdAt" AS "approvedAt", r."rubricId",
      j.format, j.reasoned
    FROM "Revision" r
    JOIN "Task" t ON t.id = r."taskId"
    JOIN "GoalVersion" v ON v.id = r."goalVersionId"
    JOIN "Goal" g ON g.id = v."goalId"
    JOIN "Trajectory" j ON j.id = t."trajectoryId"
    WHERE r.id = ANY(${ids}::text[])
    ORDER BY t.seq`,
};

export const DEMO_NOTICE = "From the demo: the runs are scripted and the labels model-labelled.";

// Field by field, so that a person added to the provenance later cannot slip out under their id.
function withPeople(provenance: Provenance, nameOf: NameOf): Provenance {
  const named = (userId?: string): string | undefined => userId && nameOf(userId);
  return {
    workflow: provenance.workflow,
    via: provenance.via,
    annotator: named(provenance.annotator),
    annotators: provenance.annotators?.map(nameOf),
    reviewer: named(provenance.reviewer),
    adjudicator: named(provenance.adjudicator),
    selfAdjudicated: provenance.selfAdjudicated,
    adopter: named(provenance.adopter),
    adoptedFrom: provenance.adoptedFrom,
    assistedBy: provenance.assistedBy,
    reworkRounds: provenance.reworkRounds,
    contested: provenance.contested,
  };
}

function toRun(project: Project, row: WithRun<GoldRow>, rubric: RubricVersion, nameOf: NameOf): GoldRun {
  return {
    trajectory: row.trajectory,
    importedAs: row.format,
    sheet: {
      rubric: rubric.definition as Rubric,
      propagation: project.settings.propagation,
      subgoals: row.trajectory.goal.subgoals ?? [],
      reasoned: [...row.reasoned].map((digit) => digit === "1"),
    },
    cells: row.cells,
    provenance: {
      ...withPeople(row.provenance, nameOf),
      rubricVersion: rubric.number,
      approvedAt: row.approvedAt.toISOString(),
      audit: row.audit,
      ...(project.demoOf && { demo: DEMO_NOTICE }),
    },
  };
}

/** Revisions never change, so these are the gold of one moment. */
export async function* goldRuns(
  actor: Actor,
  project: Project,
  revisionIds: string[],
  naming: Naming = {},
): AsyncGenerator<GoldRun> {
  const nameOf = await namerFor(project.id, naming);
  const rubrics = new Map<string, RubricVersion>();
  for await (const rows of runPages(actor, project.id, goldRevisions, revisionIds)) {
    for (const row of rows) {
      const id = row.rubricId;
      const rubric = rubrics.get(id) ?? (await db().rubricVersion.findUniqueOrThrow({ where: { id } }));
      rubrics.set(id, rubric);
      yield toRun(project, row, rubric, nameOf);
    }
  }
}
