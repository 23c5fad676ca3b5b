import type { PolicyEstimates } from "@/lib/contracts/order";
import type { Run } from "@/lib/domain/agents/facts";
import { policyTitle } from "@/lib/domain/agents/names";
import { type Powered, predictionPowered, unpowered } from "@/lib/domain/signals/ppi";
import type { Answers } from "@/lib/domain/signals/prediction";
import { reachedSample } from "@/lib/domain/signals/queue-order";
import { countOf, type Rate, UNANSWERED } from "@/lib/domain/signals/rates";
import { policyId, taskSlices } from "../agents/gold-facts";
import { loadGold } from "../agents/load-gold";
import { db, sql } from "../db/client";
import type { Signal } from "../db/generated/client";
import type { Handler } from "../http/handler";
import { giveWay } from "../jobs/give-way";
import { mayScore, readAnswers } from "../signals/load-scored";
import { showCount } from "../tasks/scope";
import { withheldTaskIds } from "../visibility/rule";
import { type Population, readPopulation } from "./read-population";
import { requirePredictor } from "../signals/predictors";

const MOST_POLICIES = 50;

interface Sources {
  /** Both by a task's `seq`. */
  gold: Map<number, Run>;
  answers: Map<number, Answers>;
  signal: Signal | null;
  share: number;
}

function estimate(
  { members, ...policy }: Population,
  { gold, answers, signal, share }: Sources,
): PolicyEstimates {
  const labelled = members.filter(({ seq }) => gold.has(seq)).length;
  const drawn = labelled === members.length ? members : reachedSample(members, share);
  const sample = new Set(drawn.map(({ seq }) => seq).filter((seq) => gold.has(seq)));
  // Leaving these out would leave a sample of what the signal failed on, or had not reached.
  const assisted = [...sample].filter((seq) => signal && !mayScore(signal, gold.get(seq)!)).length;

  const rateOf = (rate: Rate): Powered => {
    const figures = predictionPowered(
      members.map(({ seq, goal, steps }) => ({
        goal,
        size: rate === "wrongSteps" ? steps : 1,
        predicted: countOf(rate, answers.get(seq)),
        gold: sample.has(seq) ? countOf(rate, gold.get(seq)!.gold) : undefined,
      })),
      sample.size > 0 ? UNANSWERED[rate] : "No gold of the random share yet.",
      signal ? "The signal does not predict this." : "No signal is chosen.",
    );
    return assisted > 0 ? unpowered(figures, "The signal helped to make this gold.") : figures;
  };
  return {
    id: policyId(policy),
    name: policy.name?.slice(0, 200) ?? null,
    version: policy.version?.slice(0, 100) ?? null,
    runs: members.length,
    sampled: sample.size,
    inProgress: drawn.length - sample.size,
    unused: labelled - sample.size,
    assisted,
    unpredicted: members.filter(({ seq }) => !answers.has(seq) || answers.get(seq)!.failed).length,
    rates: { success: rateOf("success"), withError: rateOf("withError"), wrongSteps: rateOf("wrongSteps") },
  };
}

export const getEstimates: Handler<"GET /projects/{slug}/estimates"> = async (
  actor,
  { slug, signal: id, acknowledge },
) => {
  const { project, runs, pending } = await loadGold(actor, slug, acknowledge);
  const projectId = project.id;
  const signal = id ? await requirePredictor(db(), projectId, id) : null;
  // These figures count what the signal says of tasks that are still to be labelled, too.
  if (signal && actor.roles[projectId]?.some((role) => role !== "lead")) {
    const predicted = sql`(SELECT TRUE FROM "SignalRecord" WHERE "signalId" = ${id} AND "trajectoryId" = t."trajectoryId")`;
    for await (const slice of taskSlices(projectId))
      await showCount(actor, project, {}, sql`${slice} AND ${predicted}`, acknowledge);
  }

  const order = await db().queueOrder.findUnique({ where: { projectId } });
  const withheld = await withheldTaskIds(db(), actor, projectId);
  const sources: Sources = {
    gold: new Map(runs.map((run) => [run.seq, run])),
    answers: signal ? await readAnswers(signal, { goldOnly: false }) : new Map(),
    signal,
    share: (order?.percent ?? 0) / 100,
  };
  const all = await readPopulation(projectId, order?.salt ?? "", withheld);
  all.sort((a, b) => b.members.length - a.members.length || policyTitle(a).localeCompare(policyTitle(b)));

  const policies: PolicyEstimates[] = [];
  for (const policy of all.slice(0, MOST_POLICIES)) {
    await giveWay();
    policies.push(estimate(policy, sources));
  }
  return {
    drawing: order !== null && order.by !== "import",
    policies,
    morePolicies: all.length - policies.length,
    pending,
    withheld: withheld.length,
  };
};
