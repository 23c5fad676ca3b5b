import { EnvironmentFault } from "@/lib/domain/environment/fault";
import { type Call, withAlternative } from "@/lib/domain/forks/plan";
import { type Db, transaction } from "../db/client";
import type { Fork, Prisma } from "../db/generated/client";
import type { Turn } from "../jobs/turns";
import { addRollouts, rewriteCredit, storeRollouts } from "../rollouts/store-rollouts";
import { outwait } from "../runtime/outage";
import { keepBranchImages } from "./images";
import type { Rolled } from "./roll-out";
import { alternativesOf } from "./stored";

type Held = Turn["held"];

/** Whatever changes a signal's forks takes this first. */
export async function lockForks(tx: Db, signalId: string): Promise<void> {
  await tx.$executeRaw`SELECT FROM "Signal" WHERE id = ${signalId} FOR NO KEY UPDATE`;
}

/** Does nothing if the job is no longer this worker's, or the step has ended, moved to another job or gone. */
function writeTo(
  held: Held,
  { id, signalId, taskId }: Fork,
  write: (tx: Db, now: Fork) => Promise<unknown>,
): Promise<void> {
  return outwait(() =>
    transaction(async (tx) => {
      await lockForks(tx, signalId);
      await tx.$executeRaw`SELECT FROM "ForkJob" WHERE id = ${held.id} FOR SHARE`;
      // An undo of its import then sees the images that come in here.
      await tx.$executeRaw`SELECT FROM "Task" WHERE id = ${taskId} FOR KEY SHARE`;
      const now = await tx.fork.findFirst({ where: { id, job: held } });
      if (now) await write(tx, now);
    }),
  );
}

const end = (held: Held, fork: Fork, data: Prisma.ForkUncheckedUpdateInput): Promise<void> =>
  writeTo(held, fork, async (tx) => {
    await tx.fork.update({ where: { id: fork.id }, data: { ...data, jobId: null } });
    await rewriteCredit(tx, fork.signalId, [fork.trajectoryId]);
  });

export const finishStep = (held: Held, fork: Fork): Promise<void> =>
  end(held, fork, { partial: false, problem: null });

export const failStep = (held: Held, fork: Fork, fault: EnvironmentFault): Promise<void> =>
  end(held, fork, {
    partial: true,
    problem: fault.explanation,
    inconsistent: fault.cause === "inconsistent",
  });

/** The step stays pending, and goes behind the job's others. */
export const putOffStep = (held: Held, fork: Fork, fault: EnvironmentFault): Promise<void> =>
  writeTo(held, fork, (tx) =>
    tx.fork.update({ where: { id: fork.id }, data: { problem: fault.explanation } }),
  );

/** A branch keeps the steps of its first rollout, and of one that ended otherwise. */
async function isKept(
  tx: Db,
  { signalId, trajectoryId, step }: Fork,
  { branch, number }: Call,
  value: number,
): Promise<boolean> {
  if (number === 0) return true;
  const where = { signalId, trajectoryId, step, branch, body: { not: null } };
  const kept = await tx.rollout.findMany({ where, select: { return: true } });
  return kept.length === 1 && kept[0]!.return !== value;
}

/** Throws an `EnvironmentFault` if the state is not that of the step's other rollouts. */
export function storeCall(held: Held, fork: Fork, call: Call, { state, rollout }: Rolled): Promise<void> {
  const { id, signalId, trajectoryId, step } = fork;
  return writeTo(held, fork, async (tx, now) => {
    if (now.state !== null && now.state !== state)
      throw new EnvironmentFault(
        "inconsistent",
        "These rollouts give no effect, and forking the step again starts it afresh.",
      );
    if (!rollout) return tx.fork.update({ where: { id }, data: { state, exhausted: true } });
    const found = call.kind === "sampled" && withAlternative(alternativesOf(now), "sampled", rollout.turn);
    if (found || now.state === null || !now.partial || now.problem !== null)
      await tx.fork.update({
        where: { id },
        data: { state, partial: true, problem: null, ...(found && { alternatives: JSON.stringify(found) }) },
      });
    const body = (await isKept(tx, fork, call, rollout.return)) ? JSON.stringify(rollout.steps) : null;
    const { branch, number } = call;
    // A partial step adds nothing to its run's record. A branch's first rollout makes sure that there is one.
    const store = now.partial && number > 0 ? addRollouts : storeRollouts;
    await store(tx, signalId, [{ trajectoryId, step, branch, number, return: rollout.return, body }]);
    return keepBranchImages(tx, fork, rollout.images);
  });
}
