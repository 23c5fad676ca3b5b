import { chunksOf } from "@/lib/domain/chunks";
import { sampleSteps } from "@/lib/domain/forks/sample";
import { MOST_FORKED_STEPS } from "@/lib/domain/forks/terms";
import { groupBy } from "@/lib/domain/group-by";
import { sumOf } from "@/lib/domain/sums";
import { agentOf } from "@/lib/domain/trajectory/agents";
import type { Step } from "@/lib/domain/trajectory/schema";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { turnKey, turnOf } from "@/lib/domain/trajectory/turn-key";
import { number } from "@/lib/domain/wording";
import type { Project } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db, sql } from "../db/client";
import { storable } from "../db/text";
import type { Input } from "../http/handler";
import { invalidField } from "../http/problem";
import { giveWay } from "../jobs/give-way";
import { taskTables } from "../tasks/filter-sql";
import { openScope, showCount } from "../tasks/scope";
import { readStep } from "../trajectories/stored";
import { blindProblem } from "../visibility/rule";
import { seedOf } from "./stored";

type Request = Input<"POST /projects/{slug}/forks">;

export interface Chosen {
  taskId: string;
  trajectoryId: string;
  step: number;
  agent: string | null;
  given: Turn[];
}

interface Run {
  taskId: string;
  trajectoryId: string;
  externalId: string;
  stepCount: number;
}

const BATCH = 100;

/** Who took each step. Only steps that may name someone are read. */
async function agentsIn(runs: Run[]): Promise<(string | null)[][]> {
  const rows = await db().$queryRaw<{ id: string; index: number; body: string }[]>`
    SELECT "trajectoryId" AS id, index, coalesce(preview, body) AS body FROM "Step"
    WHERE "trajectoryId" = ANY(${runs.map(({ trajectoryId }) => trajectoryId)}::text[])
      AND strpos(coalesce(preview, body), '"agent":') > 0`;
  const named = new Map(rows.map(({ id, index, body }) => [`${id} ${index}`, readStep(body).agent?.trim()]));
  return runs.map(({ trajectoryId, stepCount }) =>
    Array.from({ length: stepCount }, (_, step) => {
      const speaker = named.get(`${trajectoryId} ${step}`);
      return speaker ? storable(agentOf(speaker).slice(0, 200)) : null;
    }),
  );
}

async function recordedStep({ trajectoryId, step }: Chosen): Promise<Step> {
  const where = { trajectoryId_index: { trajectoryId, index: step } };
  return readStep((await db().step.findUniqueOrThrow({ where })).body);
}

/** The steps that a request names, less those of tasks that the actor is blind to. */
export async function chooseSteps(
  actor: Actor,
  { slug, steps, filter = {}, sample, acknowledge, ...request }: Request,
): Promise<{ project: Project; chosen: Chosen[]; withheld: number }> {
  const { project, withheld, within, matches, revealing } = await openScope(actor, slug, filter, acknowledge);
  const field = steps ? "steps" : request.ids ? "ids" : "filter";
  const ids = steps?.map(({ taskId }) => taskId) ?? request.ids;
  const picked = sql`${within} AND ${matches} AND ${ids ? sql`t.id = ANY(${ids}::text[])` : sql`TRUE`}`;
  if (revealing) await showCount(actor, project, filter, sql`TRUE`, acknowledge);
  const [{ found, hidden }] = await db().$queryRaw<[{ found: number; hidden: number }]>`
    SELECT count(*)::int AS found, count(*) FILTER (WHERE t.id = ANY(${withheld}::text[]))::int AS hidden
    FROM ${taskTables} WHERE ${picked}`;
  if (ids && found < new Set(ids).size) throw invalidField(field, "This project has no such task.");
  if (hidden > 0 && hidden === found) throw blindProblem();

  // A sample takes a run from each policy in turn.
  const draw = sql`md5(${sample?.seed}::text || ':' || j."externalId")`;
  const order = sql`row_number() OVER (PARTITION BY j."policyName", j."policyVersion" ORDER BY ${draw}), ${draw}`;
  const runs = await db().$queryRaw<Run[]>`
    SELECT t.id AS "taskId", t."trajectoryId", j."externalId", j."stepCount" FROM ${taskTables}
    WHERE ${picked} AND t.id <> ALL(${withheld}::text[]) AND ${steps ? sql`TRUE` : sql`j."stepCount" > 0`}
    ORDER BY ${sample ? order : sql`t.seq`} LIMIT ${sample?.runs ?? MOST_FORKED_STEPS + 1}`;
  if (runs.length === 0) throw invalidField(field, "No task with steps matches.");
  if (!steps && sumOf(runs, (run) => Math.min(run.stepCount, sample?.steps ?? Infinity)) > MOST_FORKED_STEPS)
    throw invalidField(
      field,
      `Over the limit of ${number(MOST_FORKED_STEPS)} steps a job. Fork fewer tasks, or a sample.`,
    );

  const asked = groupBy(steps ?? [], ({ taskId }) => taskId);
  function stepsOf(
    { taskId, trajectoryId, externalId, stepCount }: Run,
    agents: (string | null)[],
  ): Chosen[] {
    const own = groupBy(asked.get(taskId) ?? [], ({ step }) => step);
    if ([...own.keys()].some((step) => step >= stepCount))
      throw invalidField("steps", `“${externalId}” has ${stepCount} steps, which are counted from 0.`);
    const indexes = sample
      ? sampleSteps(agents, sample.steps, seedOf(sample.seed, externalId))
      : [...(steps ? own : agents).keys()];
    return indexes.map((step) => {
      const given = (own.get(step) ?? []).flatMap(({ turn }) => (turn ? [turnOf(turn)] : []));
      return { taskId, trajectoryId, step, agent: agents[step] ?? null, given };
    });
  }

  const chosen: Chosen[] = [];
  for (const batch of chunksOf(runs, BATCH)) {
    const agents = await agentsIn(batch);
    chosen.push(...batch.flatMap((run, index) => stepsOf(run, agents[index]!)));
    await giveWay();
  }
  for (const each of chosen.filter(({ given }) => given.length > 0))
    if (each.given.map(turnKey).includes(turnKey(await recordedStep(each))))
      throw invalidField("steps", "The given turn is the recorded one, so it is no alternative.");
  return { project, chosen, withheld: hidden };
}
