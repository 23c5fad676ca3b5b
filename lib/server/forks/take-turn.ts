import { EnvironmentFault } from "@/lib/domain/environment/fault";
import { type Call, callsLeft } from "@/lib/domain/forks/plan";
import { db } from "../db/client";
import type { Environment, Fork, ForkJob } from "../db/generated/client";
import { loadRunForEnvironment } from "../environments/load-run";
import { environmentOf } from "../environments/stored";
import { Problem } from "../http/problem";
import type { Turn } from "../jobs/turns";
import { rollOut } from "./roll-out";
import { withProgress } from "./stored";
import { failStep, finishStep, putOffStep, storeCall } from "./write";

/** An environment that is broken would otherwise fail every step. */
const MOST_FAILED = 5;

/** Counts a call before it is made. False if none may be made. */
async function spend({ held, pause }: Turn, last?: EnvironmentFault): Promise<boolean> {
  const where = { ...held, status: "running", calls: { lt: db().forkJob.fields.budget } };
  const { count } = await db().forkJob.updateMany({ where, data: { calls: { increment: 1 } } });
  if (count === 0) await pause(`${last ? `${last.message} The job` : "It"} has spent its budget of calls.`);
  return count > 0;
}

/** Makes the call and stores what it gives. Answers with the fault, if that failed the step. */
async function makeCall(
  turn: Turn,
  environment: Environment,
  fork: Fork,
  call: Call,
): Promise<EnvironmentFault | void> {
  const { held, signal, pause } = turn;
  const run = await loadRunForEnvironment(db(), { id: fork.taskId }).catch((error: unknown) => {
    // Its import may have been undone.
    if (!(error instanceof Problem && error.status === 404)) throw error;
  });
  let allowed = true;
  // A further try keeps its seed, so that failures cannot choose among outcomes, and counts against the budget.
  const mayRetry = async (last: EnvironmentFault): Promise<boolean> => (allowed = await spend(turn, last));
  if (!run || !(await spend(turn))) return;
  try {
    await storeCall(held, fork, call, await rollOut(environment, run, fork, call, { signal, mayRetry }));
  } catch (fault) {
    if (!(fault instanceof EnvironmentFault)) throw fault;
    if (!allowed) return putOffStep(held, fork, fault);
    if (fault.lasting || fault.cause === "slow")
      return putOffStep(held, fork, fault).then(() => pause(fault.message));
    return failStep(held, fork, fault).then(() => fault);
  }
}

/** The first call that is lacking and not under way, or else a step that lacks nothing. `busy` holds each such call's fork. */
async function findWork(
  job: ForkJob,
  busy: Map<string, string>,
): Promise<{ fork: Fork; call?: Call; key: string } | undefined> {
  const working = new Set(busy.values());
  const forks = await db().fork.findMany({
    where: { jobId: job.id },
    orderBy: [{ problem: { sort: "asc", nulls: "first" } }, { seq: "asc" }],
    take: working.size + 1,
  });
  for (const { fork, progress } of await withProgress(db(), forks)) {
    const calls = callsLeft(progress, job).map((call) => ({
      fork,
      call,
      key: call.kind === "sampled" ? `${fork.id} search` : `${fork.id} ${call.branch} ${call.number}`,
    }));
    if (calls.length === 0 && !working.has(fork.id)) return { fork, key: fork.id };
    const free = calls.find(({ key }) => !busy.has(key));
    if (free) return free;
  }
  return undefined;
}

/** Makes the calls that are lacking, as many at once as the environment allows, until something says to stop. */
export async function forkTurn(turn: Turn): Promise<void> {
  const { held, pause, endsAt } = turn;
  const running = { ...held, status: "running" };
  const flying = new Map<string, { forkId: string; landed: Promise<unknown> }>();
  const underWay = (): Promise<unknown>[] => [...flying.values()].map(({ landed }) => landed);
  const errors: unknown[] = [];
  const failed = new Set<string>();

  async function launch(environment: Environment, fork: Fork, call: Call): Promise<void> {
    const fault = await makeCall(turn, environment, fork, call);
    if (fault && failed.add(fork.id).size >= MOST_FAILED)
      await pause(`${MOST_FAILED} steps in a row failed. ${fault.message}`);
  }

  try {
    while (errors.length === 0 && Date.now() < endsAt) {
      // Taken before anything is read, so that a call is either in here or in what is read.
      const busy = new Map([...flying].map(([key, { forkId }]) => [key, forkId]));
      const landings = underWay();
      const job = await db().forkJob.findFirst({ where: running, include: { signal: true } });
      if (!job) break;
      const environment = await environmentOf(db(), job.signal.projectId);
      if (environment?.id !== job.environmentId) {
        await pause(
          "The project no longer uses the environment that this job began with. Choose that one again, or cancel the job.",
        );
        break;
      }
      const work = busy.size < environment.concurrency ? await findWork(job, busy) : undefined;
      if (work?.call) {
        const landed = launch(environment, work.fork, work.call)
          .catch((error: unknown) => errors.push(error))
          .finally(() => flying.delete(work.key));
        flying.set(work.key, { forkId: work.fork.id, landed });
        if (flying.size >= environment.concurrency) await Promise.race(underWay());
      } else if (work) {
        await finishStep(held, work.fork);
        failed.clear();
      } else if (busy.size > 0) await Promise.race(landings);
      else await db().forkJob.updateMany({ where: running, data: { status: "done" } });
    }
  } finally {
    // Calls under way are paid for, so they land whatever ended the turn.
    await Promise.all(underWay());
  }
  if (errors.length > 0) throw errors[0];
}
