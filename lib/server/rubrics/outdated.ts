import type { Outdated } from "@/lib/contracts/rubrics";
import { changesBetween, kindOf } from "@/lib/domain/rubric/changes";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { sumOf } from "@/lib/domain/sums";
import { type Project, requireProject } from "../auth/access";
import { db, sql } from "../db/client";
import { pageOf } from "../db/paging";
import type { Handler, Output } from "../http/handler";
import { taskTables } from "../tasks/filter-sql";
import { slicesOf } from "../tasks/slices";
import { withheldTaskIds } from "../visibility/rule";
import { inProject } from "../workflow/queue-sql";
import { requireRubric } from "./given-rubric";
import { started, stranded, untouched } from "./task-sql";
import { findRubric, rubricsOf, type StoredRubric } from "./versions";

type Share = Outdated["versions"][number]["gold"];
type Group = Share & { rubricId: string; part: "untouched" | "unfinished" | "gold" | null };

/** Each task is checked against every member, so fewer go in one query than for a list. */
const SLICE = 250;

/** The tasks on these versions, measured against a rubric that follows them. */
async function countOutdated(project: Project, earlier: StoredRubric[], next: Rubric): Promise<Outdated> {
  const groups: Group[] = [];
  const within = sql`${inProject(project.id)} AND t."rubricId" = ANY(${earlier.map(({ id }) => id)}::text[])`;
  for await (const where of earlier.length > 0 ? slicesOf(within, 0, SLICE) : []) {
    const part = await db().$queryRaw<Group[]>`
      SELECT t."rubricId",
        CASE WHEN t.state = 'approved' THEN 'gold' WHEN ${untouched} THEN 'untouched' WHEN ${started} THEN 'unfinished' END AS part,
        count(*)::int AS tasks,
        count(*) FILTER (WHERE CASE WHEN ${started} THEN ${stranded(project)} END)::int AS stranded,
        count(*) FILTER (WHERE (SELECT true FROM "TrustedTask" WHERE "taskId" = t.id))::int AS trusted
      FROM "Task" t WHERE ${where} GROUP BY 1, 2`;
    groups.push(...part);
  }

  function share(part: Group["part"], rubricId?: string): Share {
    const among = groups.filter((group) => group.part === part && (!rubricId || group.rubricId === rubricId));
    const sum = (name: keyof Share): number => sumOf(among, (group) => group[name]);
    return { tasks: sum("tasks"), stranded: sum("stranded"), trusted: sum("trusted") };
  }
  const versions = earlier.map(({ id, number, rubric }) => ({
    number,
    differs: kindOf(changesBetween(rubric, next)),
    unfinished: share("unfinished", id),
    gold: share("gold", id),
  }));
  return {
    untouched: share("untouched").tasks,
    versions: versions.filter(({ unfinished, gold }) => unfinished.tasks + gold.tasks > 0),
  };
}

export const getOutdated: Handler<"GET /projects/{slug}/rubric/outdated"> = async (actor, { slug }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const [latest, ...earlier] = await rubricsOf(db(), project.id);
  return countOutdated(project, earlier, latest.rubric);
};

export const previewRubric: Handler<"POST /projects/{slug}/rubric/preview"> = async (actor, input) => {
  const project = await requireProject(db(), actor, input.slug, "lead");
  const rubric = requireRubric(input.rubric);
  const versions = await rubricsOf(db(), project.id);
  return {
    changes: changesBetween(versions[0].rubric, rubric),
    ...(await countOutdated(project, versions, rubric)),
  };
};

type TasksRoute = "GET /projects/{slug}/rubric/versions/{number}/tasks";
type Listed = Output<TasksRoute>["tasks"][number] & { seq: number };

export const listVersionTasks: Handler<TasksRoute> = async (actor, { slug, number, cursor, limit }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const { id } = await findRubric(project.id, number);
  const unnamed = project.settings.hideIdentifiers ? await withheldTaskIds(db(), actor, project.id) : [];
  const found: Listed[] = [];
  for await (const where of slicesOf(sql`${inProject(project.id)} AND t."rubricId" = ${id}`, cursor)) {
    const part = await db().$queryRaw<Listed[]>`
      SELECT t.id, t.seq, t.state, left(g.text, 200) AS goal,
        CASE WHEN t.id = ANY(${unnamed}::text[]) THEN t.id ELSE j."externalId" END AS "trajectoryId"
      FROM ${taskTables} WHERE ${where} AND ${started} ORDER BY t.seq LIMIT ${limit + 1 - found.length}`;
    if (found.push(...part) > limit) break;
  }
  const { page, next } = pageOf(found, limit, ({ seq }) => seq);
  return { tasks: page, next };
};
