import type { ForkCounts, ForkedStepRow } from "@/lib/contracts/forks";
import { FORK_STATUSES, type ForkStatus } from "@/lib/domain/forks/terms";
import { groupBy } from "@/lib/domain/group-by";
import { sumOf } from "@/lib/domain/sums";
import { describeTurn } from "@/lib/domain/turns/describe";
import { requireProject } from "../auth/access";
import { db, sql, transaction } from "../db/client";
import { pageAt } from "../db/paging";
import { environmentOf } from "../environments/stored";
import type { Handler } from "../http/handler";
import { showCount } from "../tasks/scope";
import { readStep } from "../trajectories/stored";
import { showMany, withheldTaskIds } from "../visibility/rule";
import { type EffectRow, effectsSql, viewEffect } from "./effects";
import { pickSignal } from "./pick-signal";

const MOST_AGENTS = 50;
/** Among steps that hurt, and then among the rest, the lowest effect comes first. */
const ORDER: ForkStatus[] = ["hurt", "unresolved", "helped", "unmeasured", "failed", "pending"];

interface Tally {
  agent: string;
  status: ForkStatus;
  count: number;
}

const totalOf = (tallies: Tally[]): number => sumOf(tallies, ({ count }) => count);
const countsOf = (tallies: Tally[]): ForkCounts =>
  Object.fromEntries(
    FORK_STATUSES.map((status) => [status, totalOf(tallies.filter((each) => each.status === status))]),
  ) as ForkCounts;

async function describe(rows: EffectRow[]): Promise<ForkedStepRow[]> {
  const found = await db().$queryRaw<{ place: number; trajectoryId: string; goal: string; body: string }[]>`
    SELECT place::int, (SELECT "externalId" FROM "Trajectory" WHERE id = t."trajectoryId") AS "trajectoryId",
      (SELECT left(text, 200) FROM "GoalVersion" WHERE id = t."goalVersionId") AS goal,
      (SELECT coalesce(preview, body) FROM "Step" WHERE "trajectoryId" = t."trajectoryId" AND index = wanted.step) AS body
    FROM unnest(${rows.map(({ taskId }) => taskId)}::text[], ${rows.map(({ step }) => step)}::int[]) WITH ORDINALITY wanted(id, step, place),
      LATERAL (SELECT * FROM "Task" WHERE id = wanted.id LIMIT 1) t
    ORDER BY place`;
  return found.map(({ place, body, ...run }) => {
    const row = rows[place - 1]!;
    return { ...row, ...viewEffect(row), ...run, action: describeTurn(readStep(body)) };
  });
}

export const listForkedSteps: Handler<"GET /projects/{slug}/forks"> = async (actor, input) => {
  const { status, agent, limit } = input;
  const project = await requireProject(db(), actor, input.slug, "lead");
  const { signals, signalId } = await pickSignal(db(), { projectId: project.id }, input.signalId);
  const id = signalId ?? "";
  const covered = sql`t."trajectoryId" IN (
    SELECT "trajectoryId" FROM "SignalRecord" WHERE "signalId" = ${id} UNION SELECT "trajectoryId" FROM "Fork" WHERE "signalId" = ${id})`;
  await showCount(actor, project, {}, covered, input.acknowledge);
  const withheld = await withheldTaskIds(db(), actor, project.id);

  const { skip } = pageAt(input, 0, 0);
  const [{ tallies, rows }] = await db().$queryRaw<[{ tallies: Tally[]; rows: EffectRow[] }]>`
    WITH steps AS (${effectsSql(id, sql`TRUE`)} AND t.id <> ALL(${withheld}::text[]))
    SELECT to_json(ARRAY(SELECT json_build_object('agent', agent, 'status', status, 'count', count(*)) FROM steps GROUP BY agent, status)) AS tallies,
      to_json(ARRAY(
        SELECT to_json(steps) FROM steps WHERE status = coalesce(${status}, status) AND agent = coalesce(${agent}, agent)
        ORDER BY array_position(${ORDER}::text[], status), (credit ->> 'effect')::float8, seq, step
        OFFSET ${skip} LIMIT ${limit})) AS rows`;
  const shown = await transaction((tx) =>
    showMany(tx, actor, project.id, [...new Set(rows.map(({ taskId }) => taskId))]),
  );
  const matching = tallies.filter(
    (each) => each.status === (status ?? each.status) && each.agent === (agent ?? each.agent),
  );
  return {
    environment: (await environmentOf(db(), project.id))?.name ?? null,
    signals,
    signalId,
    counts: countsOf(tallies),
    agents: [...groupBy(tallies, (each) => each.agent)]
      .sort(([one, a], [other, b]) => totalOf(b) - totalOf(a) || (one < other ? -1 : 1))
      .slice(0, MOST_AGENTS)
      .map(([name, own]) => ({ agent: name, counts: countsOf(own) })),
    steps: await describe(rows.filter(({ taskId }) => shown.includes(taskId))),
    withheld: withheld.length,
    next: pageAt(input, 0, totalOf(matching)).next,
  };
};
