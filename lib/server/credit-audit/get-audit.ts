import type { AuditRow } from "@/lib/contracts/credit-audit";
import { labelPath } from "@/lib/domain/cells/path";
import { stepLabels } from "@/lib/domain/cells/summary";
import { auditCredit, type Audited, isResolved } from "@/lib/domain/credit/audit";
import { sumOf } from "@/lib/domain/sums";
import { requireProject } from "../auth/access";
import { db, type Sql } from "../db/client";
import type { Prisma, Signal } from "../db/generated/client";
import type { Handler } from "../http/handler";
import { notFound } from "../http/problem";
import { giveWay } from "../jobs/give-way";
import { readAnswers } from "../signals/load-scored";
import { predictorsOf } from "../signals/predictors";
import { showCount } from "../tasks/scope";
import { withheldTaskIds } from "../visibility/rule";
import { findForked, type Forked, readForked } from "./read-forked";

const MOST_SIGNALS = 50;

type Entry = Audited & Pick<AuditRow, "id" | "name" | "kind">;

const hasAny = (values: Audited["values"]): boolean =>
  values.some((run) => run?.some((value) => value !== null));

/** A label that was inherited repeats an earlier step's, so gold is audited without those as well. */
function goldEntries(runs: Forked[]): Entry[] {
  const all = runs.map(({ gold, stepCount }) => stepLabels(gold ?? {}, stepCount));
  const isInherited = (at: number, step: number): boolean =>
    runs[at]!.gold?.[labelPath(step)]?.origin === "inherited";
  const marked = all.map((labels, at) => labels.map((label, step) => (isInherited(at, step) ? null : label)));
  const shared = { kind: "gold", from: "labels" } as const;
  const entries = [{ ...shared, id: "gold", name: "Gold labels", values: all }];
  if (all.some((labels, at) => labels.some((_, step) => isInherited(at, step))))
    entries.push({ ...shared, id: "gold-marked", name: "Gold, without inherited labels", values: marked });
  return entries;
}

async function entryOf(signal: Signal, runs: Forked[], batches: Sql[]): Promise<Entry> {
  const answers = await readAnswers(signal, { goldOnly: false, among: batches });
  const from = hasAny([...answers.values()].map(({ scores }) => scores)) ? "scores" : "labels";
  const { id, name, kind } = signal;
  return { id, name, kind, from, values: runs.map(({ seq }) => answers.get(seq)?.[from]) };
}

export const getCreditAudit: Handler<"GET /projects/{slug}/credit-audit"> = async (
  actor,
  { slug, replay: wanted, acknowledge },
  request,
) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const newest = (where: Prisma.SignalWhereInput): Promise<Signal[]> =>
    db().signal.findMany({
      where: { projectId: project.id, ...where },
      orderBy: [{ createdAt: "desc" }, { name: "desc" }],
      take: MOST_SIGNALS,
    });
  const replays = await newest({ kind: "replay" });
  const [replay] = wanted ? await newest({ kind: "replay", id: wanted }) : replays;
  if (wanted && !replay) throw notFound("replay signal");

  const withheld = await withheldTaskIds(db(), actor, project.id);
  const { batches, later } = replay ? await findForked(replay, withheld) : { batches: [], later: 0 };
  for (const batch of batches) await showCount(actor, project, {}, batch, acknowledge);
  const runs = replay ? await readForked(replay, batches) : [];

  const pause = async (): Promise<void> => {
    await giveWay();
    request.signal.throwIfAborted();
  };
  const others = predictorsOf(project.id);
  const signals = await newest(others);
  const entries = goldEntries(runs);
  for (const signal of signals) {
    entries.push(await entryOf(signal, runs, batches));
    await pause();
  }
  const audited = entries.filter(({ values }) => hasAny(values));
  const audits = await auditCredit(runs, audited, pause);

  const steps = runs.flatMap(({ credit }) => credit);
  return {
    replays,
    replay: replay?.id ?? null,
    runs: runs.length,
    laterRuns: later,
    steps: {
      resolved: steps.filter(isResolved).length,
      unresolved: steps.filter(({ status }) => status === "unresolved").length,
      unmeasured: steps.filter(({ status }) => status === "unmeasured").length,
      unfinished: sumOf(runs, ({ unfinished }) => unfinished),
    },
    rows: audited.map((entry, at) => ({ ...entry, ...audits[at]! })),
    silent: entries.filter((entry) => !audited.includes(entry)).map(({ name }) => name),
    older: (await db().signal.count({ where: others })) - signals.length,
    withheld: withheld.length,
  };
};
