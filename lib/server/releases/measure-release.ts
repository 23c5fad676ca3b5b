import type { Cells } from "@/lib/domain/cells/cell";
import { Census } from "@/lib/domain/releases/census";
import type { Figures } from "@/lib/domain/releases/figures";
import { AgreementLedger, type BlindAnswers } from "@/lib/domain/reports/agreement-ledger";
import { GoldErrors } from "@/lib/domain/reports/gold-errors";
import type { Provenance } from "@/lib/domain/review/provenance";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { db } from "../db/client";
import type { Release } from "../db/generated/client";
import { readGoal } from "../goals/body";
import { giveWay } from "../jobs/give-way";
import { goalGroups } from "./goal-groups";
import { type Member, pagesOf } from "./members";
import { frozenOf } from "./record";

interface History {
  rubricId: string;
  goalVersionId: string;
  body: string;
  policy: { name: string | null; version: string | null };
  cells: Cells;
  provenance: Provenance;
  /** Of its annotators, then of its reviewer. */
  blind: BlindAnswers[];
  /** The gold that an auditor was compared with, where an audit had ended by the freeze. */
  audited: Cells | null;
}

/** Read from revisions and not from the tasks' present state, so that it is the same whenever the job runs. */
function historiesOf(page: Member[], frozenAt: Date): Promise<History[]> {
  return db().$queryRaw<History[]>`
    SELECT r."rubricId", r."goalVersionId", v.body, r.cells, r.provenance,
      json_build_object('name', j."policyName", 'version', j."policyVersion") AS policy,
      coalesce(blind.answers, '[]') AS blind, audit.cells AS audited
    FROM unnest(${page.map(({ revisionId }) => revisionId)}::text[]) WITH ORDINALITY wanted(id, place)
    JOIN "Revision" r ON r.id = wanted.id JOIN "GoalVersion" v ON v.id = r."goalVersionId"
    JOIN "Task" t ON t.id = r."taskId" JOIN "Trajectory" j ON j.id = t."trajectoryId"
    CROSS JOIN LATERAL (
      SELECT json_agg(json_build_object(
        'userId', b."userId", 'cells', b.cells, 'goalCells', coalesce(a."firstCells", '{}')) ORDER BY p.role, b.seq) AS answers
      FROM "Pass" p JOIN "Revision" b ON b."passId" = p.id AND b.number = 1
      LEFT JOIN "GoalAnswer" a ON a."goalVersionId" = b."goalVersionId" AND a."userId" = b."userId"
      WHERE p."taskId" = r."taskId" AND (p."userId" = r.provenance->>p.role
          OR r.provenance->'annotators' @> to_jsonb(p."userId"))
        AND b."goalVersionId" = r."goalVersionId" AND b."rubricId" = r."rubricId") blind
    LEFT JOIN LATERAL (
      SELECT earlier.cells, earlier.provenance
      FROM "Pass" p JOIN "Revision" b ON b."passId" = p.id AND b.number = 1
      JOIN "Revision" earlier ON earlier."taskId" = r."taskId" AND earlier."passId" IS NULL AND earlier.seq < b.seq
      WHERE p."taskId" = r."taskId" AND p.role = 'auditor' AND earlier.seq <= r.seq
        AND (b.seq < r.seq OR EXISTS (SELECT 1 FROM "Verdict" WHERE "passId" = p.id AND "createdAt" <= ${frozenAt}))
      ORDER BY earlier.seq DESC LIMIT 1
    -- An audit from before the task was reopened checked other labels, which had other people behind them.
    ) audit ON audit.provenance->>'reviewer' = r.provenance->>'reviewer'
      OR audit.provenance->'annotators' = r.provenance->'annotators'
    ORDER BY place`;
}

async function rubricsOf({ id }: Release): Promise<Figures["rubrics"]> {
  return db().$queryRaw<{ id: string; number: number; rubric: Rubric }[]>`
    SELECT id, number, definition AS rubric FROM "RubricVersion" WHERE id IN (
      SELECT r."rubricId" FROM "ReleaseTask" m JOIN "Revision" r ON r.id = m."revisionId" WHERE m."releaseId" = ${id})
    ORDER BY number DESC`;
}

const NO_AUDIT = "No task in this release had a finished audit.";
const NO_SAMPLE = "The filter chose tasks by their disagreements, so their audits are not a random sample.";

export async function measureRelease(
  release: Release,
  members: Member[],
  onTask: () => void,
): Promise<Figures> {
  const rubrics = await rubricsOf(release);
  const groupOf = await goalGroups(db(), release.projectId);
  const biased = frozenOf(release).filter.disagreement !== undefined;
  const [census, ledger, errors] = [new Census(), new AgreementLedger(rubrics), new GoldErrors()];
  let [paired, unaudited] = [0, 0];

  for (const page of pagesOf(members)) {
    for (const [index, history] of (await historiesOf(page, release.createdAt)).entries()) {
      const { split, steps, goalId } = page[index]!;
      const { rubricId, blind, audited } = history;
      const { rubric } = rubrics.find(({ id }) => id === rubricId)!;
      const goal = { id: groupOf(goalId), subgoals: readGoal(history).subgoals };
      census.add({ ...history, split, steps, rubric });
      for (const [place, annotator] of blind.entries())
        for (const reviewer of blind.slice(place + 1)) ledger.add({ ...history, goal, annotator, reviewer });
      if (blind.length > 1) paired++;
      if (audited && !biased) errors.add(goal.id, rubric, audited, history.cells);
      else if (history.provenance.reviewer ?? history.provenance.annotators) unaudited++;
      onTask();
    }
    await giveWay();
  }

  const fields: Figures["agreement"]["fields"] = [];
  for (const pairs of ledger.fields) {
    fields.push({ field: pairs.field, ...pairs.summarize() });
    await giveWay();
  }
  return {
    census,
    rubrics,
    agreement: { tasks: paired, fields },
    audit: { ...errors.summarize(biased ? NO_SAMPLE : NO_AUDIT), unaudited },
  };
}
