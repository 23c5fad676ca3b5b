import { targetLines } from "@/lib/formats/rollouts/target-lines";
import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, sql } from "../db/client";
import { encode, toBody } from "../exports/download";
import { runColumns, runPages, type RunRow, type RunSource } from "../exports/run-pages";
import type { Handler } from "../http/handler";
import { notFound } from "../http/problem";
import { readPrediction } from "../signals/store";
import { couldLabel } from "../tasks/scope";
import { withheldTaskIds, wouldExposeProblem } from "../visibility/rule";
import { inProject } from "../workflow/queue-sql";

interface Selection {
  project: Project;
  /** In the order of import. */
  taskIds: string[];
  withheld: number;
  forfeitsPasses: boolean;
}

async function select(actor: Actor, slug: string, signalId: string): Promise<Selection> {
  const project = await requireProject(db(), actor, slug, "lead");
  if (!(await db().signal.count({ where: { id: signalId, projectId: project.id, kind: "replay" } })))
    throw notFound("replay signal");
  // Every blind task counts as withheld, or the count would say whether it was forked.
  const blind = await withheldTaskIds(db(), actor, project.id);
  const [found] = await db().$queryRaw<[Pick<Selection, "taskIds" | "forfeitsPasses">]>`
    SELECT coalesce(json_agg(t.id ORDER BY t.seq), '[]') AS "taskIds",
      bool_or(${couldLabel(actor, project.id)}) IS TRUE AS "forfeitsPasses"
    FROM "SignalRecord" r JOIN "Task" t ON t."trajectoryId" = r."trajectoryId"
    WHERE r."signalId" = ${signalId} AND strpos(r.body, '"credit":[{') > 0 AND ${inProject(project.id)} AND t.id <> ALL(${blind}::text[])`;
  return { project, ...found, withheld: blind.length };
}

type ForkedRow = RunRow & { record: string | null };

const forkedRuns = (signalId: string): RunSource<ForkedRow> => ({
  taskId: sql`wanted.id`,
  read: (tx, ids) => tx.$queryRaw<ForkedRow[]>`
    SELECT ${runColumns},
      (SELECT body FROM "SignalRecord" WHERE "signalId" = ${signalId} AND "trajectoryId" = j.id) AS record
    FROM "Task" t JOIN "Trajectory" j ON j.id = t."trajectoryId"
    JOIN "GoalVersion" v ON v.id = t."goalVersionId" JOIN "Goal" g ON g.id = v."goalId"
    WHERE t.id = ANY(${ids}::text[]) ORDER BY t.seq`,
});

export const summariseTargets: Handler<"GET /projects/{slug}/targets/summary"> = async (
  actor,
  { slug, signalId },
) => {
  const { taskIds, withheld, forfeitsPasses } = await select(actor, slug, signalId);
  return { tasks: taskIds.length, withheld, forfeitsPasses };
};

export const downloadTargets: Handler<"GET /projects/{slug}/targets"> = async (
  actor,
  { slug, signalId, lambda, acknowledge },
) => {
  const { project, taskIds, withheld, forfeitsPasses } = await select(actor, slug, signalId);
  if (forfeitsPasses && !acknowledge) throw wouldExposeProblem();

  async function* lines(): AsyncGenerator<string> {
    for await (const rows of runPages(actor, project.id, forkedRuns(signalId), taskIds))
      for (const { trajectory, record } of rows)
        yield* targetLines(trajectory, readPrediction({ cells: {}, body: record }).credit ?? [], lambda);
  }
  return new Response(toBody(encode(lines())), {
    headers: {
      "content-type": "application/x-ndjson",
      "content-disposition": `attachment; filename="${project.slug}-targets.jsonl"`,
      "goldstep-tasks": String(taskIds.length),
      "goldstep-withheld": String(withheld),
    },
  });
};
