import type { SuggestionReport } from "@/lib/contracts/suggestions";
import type { Cells } from "@/lib/domain/cells/cell";
import { chunksOf } from "@/lib/domain/chunks";
import { type Counted, effectsOf, type Tally, tallyOf } from "@/lib/domain/suggestions/report";
import type { Suggestions } from "@/lib/domain/suggestions/suggest";
import { requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, sql } from "../db/client";
import type { Handler } from "../http/handler";
import { giveWay } from "../jobs/give-way";
import { couldLabel } from "../tasks/scope";
import { withheldTaskIds } from "../visibility/rule";
import { mayGetPass } from "../workflow/queue-sql";

type Trial = SuggestionReport["trials"][number];

const MOST_TRIALS = 50;
/** Saves wait while the embedded database reads a page of arms, or the cells of a batch. */
const PAGE = 500;
const BATCH = 25;

interface Submitted {
  taskId: string;
  body: string;
  approved: boolean;
  first: Parameters<typeof tallyOf>[1];
  blind: Cells | null;
}

/** Counts the tasks that have been submitted. A tally is kept once nobody's blind submission is still to come. */
async function drawUp(taskIds: string[]): Promise<Map<string, Tally>> {
  const rows = await db().$queryRaw<Submitted[]>`
    SELECT a."taskId", a.body, t.state = 'approved' AS approved,
      json_build_object('cells', own.cells, 'activeMs', own."activeMs",
        'stepCount', (SELECT "stepCount" FROM "Trajectory" WHERE id = t."trajectoryId")) AS first,
      (SELECT r.cells FROM "Revision" r, LATERAL (SELECT role FROM "Pass" WHERE id = r."passId" LIMIT 1) p
        WHERE r."taskId" = t.id AND r.number = 1 AND r."passId" <> ALL(a."passIds") AND p.role <> 'auditor'
        ORDER BY r.seq LIMIT 1) AS blind
    FROM unnest(${taskIds}::text[]) wanted,
      LATERAL (SELECT * FROM "SuggestionArm" WHERE "taskId" = wanted LIMIT 1) a,
      LATERAL (SELECT * FROM "Task" WHERE id = wanted LIMIT 1) t,
      LATERAL (SELECT cells, "activeMs" FROM "Revision"
        WHERE "taskId" = t.id AND number = 1 AND "passId" = ANY(a."passIds") ORDER BY seq LIMIT 1) own`;
  const tallies = new Map(
    rows.map(({ taskId, body, first, blind }) => [
      taskId,
      tallyOf(JSON.parse(body) as Suggestions, first, blind),
    ]),
  );
  const final = rows.filter(({ approved, blind }) => approved || blind).map(({ taskId }) => taskId);
  if (final.length > 0)
    await db().$executeRaw`
      UPDATE "SuggestionArm" SET tally = ${JSON.stringify(Object.fromEntries(tallies))}::text::jsonb -> "taskId"
      WHERE "taskId" = ANY(${final}::text[])`;
  return tallies;
}

async function readTrial(
  actor: Actor,
  projectId: string,
  trial: Trial,
  withheld: Set<string>,
): Promise<Counted[]> {
  // A change in the counts would tell a lead who also labels what was answered.
  const unseen = sql`(${mayGetPass} AND ${couldLabel(actor, projectId)})`;
  const counted: Counted[] = [];
  for (let after: string | undefined = ""; after !== undefined;) {
    const page: (Omit<Counted, "tally"> & { taskId: string; shown: boolean; tally: Tally | null })[] =
      await db().$queryRaw`
        SELECT a."taskId", a.assisted, a.tally, t."onlyFor" IS NULL AND NOT ${unseen} AS shown,
          (SELECT "goalId" FROM "GoalVersion" WHERE id = t."goalVersionId") AS goal
        FROM "SuggestionArm" a, LATERAL (SELECT * FROM "Task" WHERE id = a."taskId" LIMIT 1) t
        WHERE a."projectId" = ${projectId} AND a.signal = ${trial.signal}
          AND a."unassistedPercent" = ${trial.unassistedPercent} AND a."taskId" > ${after}
        ORDER BY a."taskId" LIMIT ${PAGE}`;
    const shown = page.filter(({ taskId, shown }) => shown && !withheld.has(taskId));
    const open = shown.filter(({ tally }) => !tally);
    for (const batch of chunksOf(open, BATCH)) {
      const tallies = await drawUp(batch.map(({ taskId }) => taskId));
      for (const row of batch) row.tally = tallies.get(row.taskId) ?? null;
      await giveWay();
    }
    for (const { goal, assisted, tally } of shown) if (tally) counted.push({ goal, assisted, tally });
    after = page[PAGE - 1]?.taskId;
    await giveWay();
  }
  return counted;
}

/** Arms are comparable only among tasks that were drawn with the same signal and the same chance. */
export const getSuggestionReport: Handler<"GET /projects/{slug}/suggestions/report"> = async (
  actor,
  { slug, trial: place },
) => {
  const { id } = await requireProject(db(), actor, slug, "lead");
  const withheld = new Set(await withheldTaskIds(db(), actor, id));
  const trials = await db().$queryRaw<Trial[]>`
    SELECT signal, "unassistedPercent" FROM "SuggestionArm" WHERE "projectId" = ${id}
    GROUP BY 1, 2 ORDER BY max("createdAt") DESC LIMIT ${MOST_TRIALS}`;
  const trial = trials[place] ?? null;
  const counted = trial ? await readTrial(actor, id, trial, withheld) : [];
  const assisted = counted.filter((task) => task.assisted).length;
  return {
    trials,
    trial,
    tasks: { assisted, unassisted: counted.length - assisted },
    effects: effectsOf(counted),
    withheld: withheld.size,
  };
};
