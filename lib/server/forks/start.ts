import { randomUUID } from "node:crypto";
import { costOf, NOT_STARTED, type Progress, withAlternative } from "@/lib/domain/forks/plan";
import { FORKS_SIGNAL, type ForkSettings, MOST_ALTERNATIVES } from "@/lib/domain/forks/terms";
import { sumOf } from "@/lib/domain/sums";
import { type Db, db, transaction } from "../db/client";
import type { Fork } from "../db/generated/client";
import { environmentOf } from "../environments/stored";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { conflict, invalidField } from "../http/problem";
import { insertRows } from "../imports/insert-rows";
import { enqueue } from "../jobs/job";
import { ensureReplaySignal } from "../rollouts/replay-signal";
import { type Chosen, chooseSteps } from "./choose-steps";
import { forkJob } from "./job";
import { viewJob } from "./jobs";
import { withProgress } from "./stored";

const MOST_CALLS = 2 ** 31 - 1;

interface Planned extends Chosen {
  fork?: Fork;
  progress: Progress;
  cost: number;
}

/** Leaves room for calls that fail and are made again. */
const budgetFor = (calls: number): number => Math.min(MOST_CALLS, Math.max(1, Math.ceil((calls * 11) / 10)));

/** `forks`, or where a signal has that name already, `forks 2` and so on. */
async function freeName(tx: Db, projectId: string): Promise<string> {
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${FORKS_SIGNAL} ${number}` : FORKS_SIGNAL;
    if ((await tx.signal.count({ where: { projectId, name } })) === 0) return name;
  }
}

async function destination(
  tx: Db,
  projectId: string,
  named?: string,
): Promise<{ name: string; environmentId: string }> {
  const environment = await environmentOf(tx, projectId);
  if (!environment) throw conflict("This project has no environment. Choose one in its settings.");
  const environmentId = environment.id;
  const last = await tx.forkJob.findFirst({
    where: { environmentId, signal: { projectId } },
    orderBy: { seq: "desc" },
    include: { signal: true },
  });
  const name = named ?? last?.signal.name ?? (await freeName(tx, projectId));
  if (
    await tx.forkJob.count({ where: { environmentId: { not: environmentId }, signal: { projectId, name } } })
  )
    throw conflict(
      `“${name}” holds rollouts from another environment, which cannot be pooled with these. Name another signal.`,
    );
  return { name, environmentId };
}

/** What a step keeps when it is forked again. */
function carriedOver({ fork, progress }: { fork: Fork; progress: Progress }): Progress {
  if (fork.inconsistent) return NOT_STARTED;
  if (fork.jobId) return progress;
  // A given turn that the environment never took must not hold the step back for good.
  const taken = new Set(progress.stored.map(({ branch }) => branch));
  return { ...progress, alternatives: progress.alternatives.filter(({ name }) => taken.has(name)) };
}

async function plan(
  tx: Db,
  signal: { projectId: string; name: string },
  chosen: Chosen[],
  settings: ForkSettings,
): Promise<Planned[]> {
  const keyOf = ({ taskId, step }: Pick<Fork, "taskId" | "step">): string => `${taskId} ${step}`;
  const taskId = { in: [...new Set(chosen.map((each) => each.taskId))] };
  const earlier = await withProgress(tx, await tx.fork.findMany({ where: { signal, taskId } }));
  const known = new Map(earlier.map((each) => [keyOf(each.fork), each]));
  return chosen.map((each) => {
    const before = known.get(keyOf(each));
    const kept = before ? carriedOver(before) : NOT_STARTED;
    const alternatives = each.given.reduce(
      (all, turn) => withAlternative(all, "given", turn),
      kept.alternatives,
    );
    if (alternatives.filter(({ kind }) => kind === "given").length > MOST_ALTERNATIVES)
      throw invalidField("steps", `Over the limit of ${MOST_ALTERNATIVES} given turns a step.`);
    const progress = { ...kept, alternatives };
    return { ...each, fork: before?.fork, progress, cost: costOf(progress, settings) };
  });
}

const callsOf = (planned: Planned[]): number => sumOf(planned, ({ cost }) => cost);

export const previewForks: Handler<"POST /projects/{slug}/forks/preview"> = async (actor, input) => {
  const { project, chosen, withheld } = await chooseSteps(actor, input);
  const { name } = await destination(db(), project.id, input.signal);
  const calls = callsOf(await plan(db(), { projectId: project.id, name }, chosen, input));
  const runs = new Set(chosen.map(({ taskId }) => taskId)).size;
  return { signal: name, runs, steps: chosen.length, calls, budget: budgetFor(calls), withheld };
};

/** Gives the steps to the job, also those that another job has yet to finish. */
async function assign(tx: Db, signalId: string, jobId: string, planned: Planned[]): Promise<void> {
  const ids = planned.flatMap(({ fork }) => fork?.id ?? []);
  await tx.$executeRaw`
    DELETE FROM "Rollout" r USING "Fork" f WHERE f.id = ANY(${ids}::text[]) AND f.inconsistent
      AND r."signalId" = f."signalId" AND r."trajectoryId" = f."trajectoryId" AND r.step = f.step`;
  await tx.$executeRaw`DELETE FROM "Fork" WHERE id = ANY(${ids}::text[])`;
  const rows = planned.map(({ taskId, trajectoryId, step, agent, fork, progress }) => ({
    ...{ id: randomUUID(), signalId, jobId, taskId, trajectoryId, step, agent },
    partial: fork?.partial ?? true,
    state: fork && !fork.inconsistent ? fork.state : null,
    alternatives: JSON.stringify(progress.alternatives),
    exhausted: progress.exhausted,
  }));
  await insertRows(tx, "Fork", rows);
}

export const startForks: Handler<"POST /projects/{slug}/forks"> = async (actor, input) => {
  const { project, chosen } = await chooseSteps(actor, input);
  const { factual, alternatives, rollouts } = input;
  const projectId = project.id;
  const job = await transaction(async (tx) => {
    const { name } = await destination(tx, projectId, input.signal);
    // This locks the signal, which every writer to its forks does, so what is read next stays true.
    const signalId = await ensureReplaySignal(tx, projectId, name, "environment");
    const { environmentId } = await destination(tx, projectId, name);
    const planned = await plan(tx, { projectId, name }, chosen, input);
    const budget = input.budget ?? budgetFor(callsOf(planned));
    const made = await tx.forkJob.create({
      data: { signalId, environmentId, factual, alternatives, rollouts, budget, steps: planned.length },
    });
    await assign(tx, signalId, made.id, planned);
    await recordEvent(tx, {
      type: "forks.started",
      actorId: actor.id,
      projectId,
      data: { name, steps: made.steps },
    });
    return made;
  });
  await enqueue(forkJob, { id: job.id });
  return viewJob(actor, job.id);
};
