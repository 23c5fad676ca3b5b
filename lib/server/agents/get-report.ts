import type { AgentBreakdown, AgentPolicy, AgentReport } from "@/lib/contracts/agents";
import { namesCause } from "@/lib/domain/agents/breakdowns";
import { cautionsFor } from "@/lib/domain/agents/cautions";
import { outcomeSlot, outcomeSlots } from "@/lib/domain/agents/headlines";
import { decisiveField } from "@/lib/domain/agents/layout";
import { figureOf, slotsOf } from "@/lib/domain/agents/measure";
import { HEADLINES, type PolicyName, policyTitle } from "@/lib/domain/agents/names";
import { largestFirst, select } from "@/lib/domain/agents/selection";
import { groupBy } from "@/lib/domain/group-by";
import type { Handler } from "../http/handler";
import { giveWay } from "../jobs/give-way";
import { loadGold } from "./load-gold";
import { policyNamer } from "./policy-names";

const MOST_CHOICES = 200;

const inOrder = new Intl.Collator("en", { numeric: true }).compare;
const byTitle = (a: PolicyName, b: PolicyName): number => inOrder(policyTitle(a), policyTitle(b));

export const getAgentReport: Handler<"GET /projects/{slug}/agents"> = async (
  actor,
  { slug, acknowledge, ...filter },
): Promise<AgentReport> => {
  const { project, runs, pending, withheld, layouts: known } = await loadGold(actor, slug, acknowledge);
  const selection = select(runs, known, project.settings, filter);
  const { headlines, layouts, goals } = selection;
  await giveWay();

  const offered = largestFirst(runs).slice(0, MOST_CHOICES);
  const nameOf = await policyNamer(project.id, [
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
