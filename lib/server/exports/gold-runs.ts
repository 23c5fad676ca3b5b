import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { Provenance } from "@/lib/domain/review/provenance";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { TRAJECTORY_FORMAT } from "@/lib/domain/trajectory/schema";
import type { GoldRun } from "@/lib/formats/exporters/exporter";
import type { Project } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import type { RubricVersion } from "../db/generated/client";
import { readGoal } from "../goals/body";
import { readHead, readStep } from "../trajectories/stored";
import { goldPages, type GoldRow } from "./gold-pages";

/** The same in every export of a project, and different in each project. */
function pseudonym(projectId: string, userId: string): string {
  return `person-${createHash("sha256").update(`${projectId}:${userId}`).digest("hex").slice(0, 10)}`;
}

// Field by field, so that a person added to the provenance later cannot slip out under their id.
function anonymous(projectId: string, provenance: Provenance): Provenance {
  const named = (userId?: string): string | undefined => userId && pseudonym(projectId, userId);
  return {
    workflow: provenance.workflow,
    via: provenance.via,
    annotator: named(provenance.annotator),
    reviewer: named(provenance.reviewer),
    adjudicator: named(provenance.adjudicator),
    selfAdjudicated: provenance.selfAdjudicated,
    adopter: named(provenance.adopter),
    adoptedFrom: provenance.adoptedFrom,
    reworkRounds: provenance.reworkRounds,
    contested: provenance.contested,
  };
}

function toRun(project: Project, row: GoldRow, rubric: RubricVersion, steps: string[]): GoldRun {
  const { text, reference, subgoals } = readGoal({ body: row.goalBody });
  return {
    trajectory: {
      format: TRAJECTORY_FORMAT,
      id: row.externalId,
      goal: {
        id: row.goalId ?? undefined,
        text,
        reference,
        subgoals: subgoals.length > 0 ? subgoals : undefined,
      },
      ...readHead(row.body),
      steps: steps.map(readStep),
    },
    importedAs: row.format,
    sheet: {
      rubric: rubric.definition as Rubric,
      propagation: project.settings.propagation,
      subgoals,
      reasoned: [...row.reasoned].map((digit) => digit === "1"),
    },
    cells: row.cells,
    provenance: {
      ...anonymous(project.id, row.provenance),
      rubricVersion: rubric.number,
      approvedAt: row.approvedAt.toISOString(),
      audit: row.audit,
      ...(project.demoOf && { demo: "From the demo: the runs are scripted and the labels model-labelled." }),
    },
  };
}

async function stepsOf(rows: GoldRow[]): Promise<Map<string, string[]>> {
  const steps = new Map(rows.map(({ trajectoryId }): [string, string[]] => [trajectoryId, []]));
  const found = await db().$queryRaw<{ trajectoryId: string; body: string }[]>`
    SELECT s.* FROM unnest(${[...steps.keys()]}::text[]) wanted, LATERAL (
      SELECT "trajectoryId", body FROM "Step" WHERE "trajectoryId" = wanted ORDER BY index) s`;
  for (const { trajectoryId, body } of found) steps.get(trajectoryId)?.push(body);
  return steps;
}

export async function* goldRuns(
  actor: Actor,
  project: Project,
  revisionIds: string[],
): AsyncGenerator<GoldRun> {
  const rubrics = new Map<string, RubricVersion>();
  for await (const rows of goldPages(actor, project.id, revisionIds)) {
    const steps = await stepsOf(rows);
    for (const row of rows) {
      const id = row.rubricId;
      const rubric = rubrics.get(id) ?? (await db().rubricVersion.findUniqueOrThrow({ where: { id } }));
      rubrics.set(id, rubric);
      yield toRun(project, row, rubric, steps.get(row.trajectoryId) ?? []);
    }
    // The embedded database works on this thread, so waiting requests get their turn only here.
    await setImmediate();
  }
}
