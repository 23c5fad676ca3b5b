import type { AgentBreakdown, AgentPolicy, AgentReport } from "@/lib/contracts/agents";
import { namesCause } from "@/lib/domain/agents/breakdowns";
import { cautionsFor } from "@/lib/domain/agents/cautions";
import type { Run } from "@/lib/domain/agents/facts";
import { outcomeSlot, outcomeSlots } from "@/lib/domain/agents/headlines";
import { decisiveField } from "@/lib/domain/agents/layout";
import { figureOf, slotsOf } from "@/lib/domain/agents/measure";
import { HEADLINES, type PolicyName, policyTitle } from "@/lib/domain/agents/names";
import { groupBy, largestFirst, select } from "@/lib/domain/agents/selection";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { giveWay } from "../jobs/give-way";
import { loadGold } from "./load-gold";

const MOST_CHOICES = 200;

const inOrder = new Intl.Collator("en", { numeric: true }).compare;
const byTitle = (a: PolicyName, b: PolicyName): number => inOrder(policyTitle(a), policyTitle(b));

/** Facts hold only a policy's id. Its name is on any of its runs. */
async function namer(projectId: string, samples: Run[]): Promise<(run: Run) => PolicyName> {
  const rows = await db().$queryRaw<(PolicyName & { seq: number })[]>`
    SELECT t.seq, left(j."policyName", 200) AS name, left(j."policyVersion", 100) AS version
    FROM "Task" t, LATERAL (SELECT * FROM "Trajectory" WHERE id = t."trajectoryId" OFFSET 0) j
    WHERE t."projectId" = ${projectId} AND t.seq = ANY(${samples.map(({ seq }) => seq)}::int[])`;
  return (run) => rows.find(({ seq }) => seq === run.seq) ?? { name: null, version: null };
}

export const getAgentReport: Handler<"GET /projects/{slug}/agents"> = async (
  actor,
  { slug, acknowledge, ...filter },
): Promise<AgentReport> => {
  const { project, runs, pending, withheld, layouts: known } = await loadGold(actor, slug, acknowledge);
  const selection = select(runs, known, project.settings, filter);
  const { headlines, layouts, goals } = selection;
  await giveWay();

  const offered = largestFirst(runs).slice(0, MOST_CHOICES);
  const nameOf = await namer(project.id, [
    ...offered.map(([, own]) => own[0]!),
    ...selection.policies.map((policy) => policy.runs[0]!),
  ]);
  const chosen = selection.policies
    .map((policy) => ({ ...policy, ...nameOf(policy.runs[0]!) }))
    .sort(byTitle);
  const policies: AgentPolicy[] = chosen.map((policy) => ({
    ...policy,
    runs: policy.runs.length,
    goals: policy.goals.at(-1)! + 1,
    figures: Object.fromEntries(
      HEADLINES.map((name) => [name, figureOf(headlines[name], policy)]),
    ) as AgentPolicy["figures"],
  }));

  const breakdowns: AgentBreakdown[] = [];
  for (const breakdown of selection.breakdowns) {
    await giveWay();
    const measures = breakdown.measures.map((measure) => ({
      id: measure.id,
      label: measure.label,
      kind: measure.mean ? ("mean" as const) : ("share" as const),
      figures: chosen.map((policy) => figureOf(measure, policy)),
    }));
    breakdowns.push({ ...breakdown, measures });
  }

  const used = [...layouts.values()];
  return {
    policies,
    breakdowns,
    cautions: cautionsFor(policies.map((policy) => ({ ...policy, ...policy.figures }))),
    goals,
    sources: {
      outcome: [...new Set(used.flatMap((layout) => outcomeSlot(layout, filter.outcome)?.field.label ?? []))],
      decisiveStep: used.map(decisiveField).find(Boolean)?.label,
      asksCause: slotsOf(layouts).some(namesCause),
    },
    choices: {
      policies: offered.map(([id, own]) => ({ ...nameOf(own[0]!), id, runs: own.length })).sort(byTitle),
      rubrics: [...groupBy(runs, ({ rubric }) => rubric)]
        .map(([number, own]) => ({ number, runs: own.length }))
        .sort((a, b) => b.number - a.number),
      outcomes: outcomeSlots(layouts).map(({ field }) => field),
    },
    pending,
    withheld,
  };
};
