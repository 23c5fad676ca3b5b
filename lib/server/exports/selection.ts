import type { TaskFilter } from "@/lib/contracts/task-filter";
import { isRevealing } from "@/lib/domain/project/task-filter";
import { MISTAKE_PATHS } from "@/lib/domain/rubric/mistake";
import { canWrite } from "@/lib/formats/exporters/needs";
import type { ExportFormat } from "@/lib/formats/exporters/registry";
import { passes } from "@/lib/formats/exporters/passes";
import type { Project } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, db, type Sql, sql } from "../db/client";
import { isExported } from "../pairs/current";
import { rubricsOf } from "../rubrics/versions";
import { filterSql } from "../tasks/filter-sql";
import { showCount } from "../tasks/scope";
import { withheldTaskIds } from "../visibility/rule";
import { inProject } from "../workflow/queue-sql";

/** Which tasks an export holds, settled before its first byte so that its headers can say. */
export interface Selection {
  /** In the order of import: gold revisions or, for passes, tasks. */
  ids: string[];
  steps: number;
  awaitingAudit: number;
  withheld: number;
  /** Tasks that match, but that the format cannot describe. */
  leftOut: number;
}

/** Expressions over a task `t`. */
interface Wanted {
  id: Sql;
  among: Sql;
  fits: Sql;
}

const GOLD: Wanted = { id: sql`t."goldId"`, among: sql`t.state = 'approved'`, fits: sql`TRUE` };

const GOLD_WITH_ERROR: Wanted = {
  ...GOLD,
  fits: sql`(SELECT cells -> ${MISTAKE_PATHS.step}::text IS NOT NULL OR jsonb_path_exists(cells,
    '$.keyvalue() ? (@.value.value == -1 && @.key like_regex "^steps[.][0-9]+[.]label$")')
    FROM "Revision" WHERE id = t."goldId")`,
};

const GOLD_WITH_OUTCOME: Wanted = {
  ...GOLD,
  fits: sql`(j."stepCount" > 0 AND (SELECT (cells #> '{run.outcome,value}' IN ('true', 'false')
    OR cells #> '{run.result,value}' IN ('1', '-1')) IS TRUE FROM "Revision" WHERE id = t."goldId"))`,
};

const GOLD_WITH_PAIR: Wanted = {
  ...GOLD,
  fits: sql`EXISTS (SELECT 1 FROM "Pair" p WHERE p."taskId" = t.id AND ${isExported})`,
};

const SUBMITTED: Wanted = {
  id: sql`t.id`,
  among: sql`EXISTS (SELECT 1 FROM "Revision" WHERE "taskId" = t.id AND "passId" IS NOT NULL)`,
  fits: sql`TRUE`,
};

async function select(
  tx: Db,
  actor: Actor,
  project: Project,
  filter: TaskFilter,
  { id, among, fits }: Wanted,
): Promise<Selection> {
  const blind = await withheldTaskIds(tx, actor, project.id);
  // Every withheld task counts as withheld, or the count would say whether it matches the filter.
  const [selection] = await tx.$queryRaw<[Selection]>`
    WITH found AS MATERIALIZED (
      SELECT ${id} AS id, t.seq, t.id <> ALL(${blind}::text[]) AS shown, ${fits} AS fits, t.audit, j."stepCount"
      FROM "Task" t JOIN "Trajectory" j ON j.id = t."trajectoryId" JOIN "GoalVersion" g ON g.id = t."goalVersionId"
      WHERE ${inProject(project.id)} AND ${among}
        AND (t.id = ANY(${blind}::text[]) OR (${filterSql(project, blind, filter)})))
    SELECT coalesce(json_agg(id ORDER BY seq) FILTER (WHERE shown AND fits), '[]') AS ids,
      coalesce(sum("stepCount") FILTER (WHERE shown AND fits), 0)::int AS steps,
      count(*) FILTER (WHERE shown AND fits AND audit IN ('waiting', 'auditing'))::int AS "awaitingAudit",
      count(*) FILTER (WHERE NOT shown)::int AS withheld,
      count(*) FILTER (WHERE shown AND NOT fits)::int AS "leftOut"
    FROM found`;
  return selection;
}

export async function selectGold(
  tx: Db,
  actor: Actor,
  project: Project,
  filter: TaskFilter = {},
): Promise<Omit<Selection, "ids" | "leftOut"> & { revisionIds: string[] }> {
  const { ids, leftOut, ...counts } = await select(tx, actor, project, filter, GOLD);
  return { revisionIds: ids, ...counts };
}

function wantedFor(format?: ExportFormat): Wanted {
  if (format?.needs === "outcome") return GOLD_WITH_OUTCOME;
  if (format?.needs === "pairs") return GOLD_WITH_PAIR;
  return format?.id === passes.id ? SUBMITTED : format?.onlyWithError ? GOLD_WITH_ERROR : GOLD;
}

/** Comes before any count of a selection reaches the actor. Without a format, the selection is of gold. */
export async function showSelection(
  actor: Actor,
  project: Project,
  filter: TaskFilter,
  acknowledged: boolean,
  format?: ExportFormat,
): Promise<void> {
  const wanted = wantedFor(format);
  if (isRevealing(filter) || (wanted !== GOLD && wanted !== SUBMITTED))
    await showCount(actor, project, filter, wanted.among, acknowledged);
}

export async function selectFor(
  actor: Actor,
  project: Project,
  filter: TaskFilter,
  acknowledged: boolean,
  format: ExportFormat,
): Promise<Selection> {
  await showSelection(actor, project, filter, acknowledged, format);
  const wanted = wantedFor(format);
  const unfit = (await rubricsOf(db(), project.id)).filter(({ rubric }) => !canWrite(format, rubric));
  // A gold task's rubric is that of its gold.
  const fits = sql`(t."rubricId" <> ALL(${unfit.map(({ id }) => id)}::text[]) AND ${wanted.fits})`;
  return select(db(), actor, project, filter, { ...wanted, fits });
}
