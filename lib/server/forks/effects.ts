import type { StepEffect } from "@/lib/contracts/forks";
import { FACTUAL, type StepCredit } from "@/lib/domain/credit/terms";
import { rolloutCount } from "@/lib/domain/credit/words";
import { type Sql, sql } from "../db/client";

export interface EffectRow extends Pick<StepEffect, "step" | "status" | "problem"> {
  taskId: string;
  trajectoryId: string;
  agent: string;
  credit: StepCredit | null;
}

/**
 * A query for a signal's forked steps, where `among` holds of "trajectoryId": the credit in its records, and
 * the steps that are pending or failed, which show no effect. It gives `EffectRow`s.
 */
export const effectsSql = (signalId: string, among: Sql): Sql => sql`
  SELECT t.id AS "taskId", t.seq, e.*,
    coalesce(nullif(concat_ws(' / ', nullif(concat_ws(' ', j."policyName", j."policyVersion"), ''), e.speaker), ''), 'Unnamed') AS agent
  FROM (
    SELECT "trajectoryId", step, max(speaker) AS speaker, max(problem) AS problem,
      coalesce(max(open), max(credit ->> 'status')) AS status,
      CASE WHEN max(open) IS NULL THEN max(credit::text)::json END AS credit
    FROM (
      SELECT "trajectoryId", (credit ->> 'step')::int AS step, credit, NULL AS speaker, NULL AS problem, NULL AS open
      FROM "SignalRecord", json_array_elements(body::json -> 'credit') credit WHERE "signalId" = ${signalId} AND ${among}
      UNION ALL
      SELECT "trajectoryId", step, NULL, agent, problem, CASE WHEN "jobId" IS NOT NULL THEN 'pending' WHEN partial THEN 'failed' END
      FROM "Fork" WHERE "signalId" = ${signalId} AND ${among}
    ) parts GROUP BY 1, 2
  ) e,
  LATERAL (SELECT id, seq FROM "Task" WHERE "trajectoryId" = e."trajectoryId" AND "onlyFor" IS NULL LIMIT 1) t,
  LATERAL (SELECT "policyName", "policyVersion" FROM "Trajectory" WHERE id = e."trajectoryId" LIMIT 1) j
  WHERE e.status IS NOT NULL`;

export function viewEffect({ step, status, problem, credit }: EffectRow): StepEffect {
  const { promise = null, effect = null, interval = null, branches = [] } = credit ?? {};
  const rollouts = rolloutCount({ branches });
  const alternatives = branches.filter(({ name }) => name !== FACTUAL).length;
  return { step, status, problem, promise, effect, interval, rollouts, alternatives };
}
