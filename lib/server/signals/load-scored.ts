import type { Run } from "@/lib/domain/agents/facts";
import type { Cells } from "@/lib/domain/cells/cell";
import { type Answers, answersOf } from "@/lib/domain/signals/prediction";
import { taskSlices } from "../agents/gold-facts";
import { db, type Sql } from "../db/client";
import type { Signal } from "../db/generated/client";

// The gold to score against comes from `loadGold` in ../agents, which applies the rule of blindness.

export const familyOf = ({ family, name }: Pick<Signal, "family" | "name">): string => family ?? name;

/** Gold that a signal helped to make would flatter it. */
export const mayScore = (signal: Pick<Signal, "family" | "name">, run: Pick<Run, "helpedBy">): boolean =>
  !run.helpedBy.includes(familyOf(signal));

interface Row {
  seq: number;
  answers: string | null;
  /** Labels that came with an import have no `answers`, and are worked out from these. */
  cells: Cells | null;
  steps: number | null;
}

/** What the signal says of each task, by the task's `seq`. The caller leaves out the tasks that it is blind to. */
export async function readAnswers(
  { id, projectId }: Pick<Signal, "id" | "projectId">,
  { goldOnly = true, among }: { goldOnly?: boolean; among?: Sql[] } = {},
): Promise<Map<number, Answers>> {
  const found = new Map<number, Answers>();
  for await (const slice of among ?? taskSlices(projectId)) {
    const rows = await db().$queryRaw<Row[]>`
      SELECT t.seq, r.answers, CASE WHEN r.answers IS NULL THEN r.cells END AS cells,
        CASE WHEN r.answers IS NULL THEN (SELECT "stepCount" FROM "Trajectory" WHERE id = t."trajectoryId") END AS steps
      FROM "Task" t, LATERAL (SELECT answers, cells FROM "SignalRecord"
        WHERE "signalId" = ${id} AND "trajectoryId" = t."trajectoryId" OFFSET 0) r
      WHERE ${slice} AND t."onlyFor" IS NULL AND (t.state = 'approved' OR NOT ${goldOnly}::boolean)`;
    for (const { seq, answers, cells, steps } of rows)
      found.set(seq, answers ? (JSON.parse(answers) as Answers) : answersOf({ cells: cells! }, steps!));
  }
  return found;
}
