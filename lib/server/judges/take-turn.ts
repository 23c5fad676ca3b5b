import { EnvironmentFault } from "@/lib/domain/environment/fault";
import type { Spent } from "@/lib/domain/judges/converse";
import { describeFailure, type FailureCause } from "@/lib/domain/judges/terms";
import { db, transaction } from "../db/client";
import type { JudgeRun, Prisma } from "../db/generated/client";
import type { Turn } from "../jobs/turns";
import { EndpointFault } from "../models/complete";
import { outwait } from "../runtime/outage";
import { storePredictions } from "../signals/store";
import { type Run, withVersion } from "./access";
import { type Judged, judgeTask } from "./judge-task";
import { failuresOf, wantedBy } from "./run-view";
import { itemsLeft } from "./scope";
import { promptOf } from "./versions";

/** An endpoint that is down would otherwise fail every trajectory. */
const MOST_UNANSWERED = 10;
const UNANSWERED: FailureCause[] = ["retried-out", "rejected", "probe-failed"];

const charge = ({ cost: { tokens, estimated } }: Spent): Prisma.JudgeRunUpdateManyMutationInput => ({
  tokens: { increment: tokens },
  ...(estimated && { estimated }),
});

/** The judgment and its count go in together. Null if the run was cancelled, deleted or taken over. */
function store(
  held: Turn["held"],
  { version, samples }: Run,
  sample: number,
  judged: Judged,
  spent: Spent,
): Promise<JudgeRun | null> {
  const { trajectoryId, stepCount, judgment } = judged;
  return transaction(async (tx) => {
    const [run] = await tx.judgeRun.updateManyAndReturn({ where: held, data: charge(spent) });
    if (!run) return null;
    // Its import may have been undone.
    const kept = await tx.$queryRaw<
      unknown[]
    >`SELECT 1 FROM "Trajectory" WHERE id = ${trajectoryId} FOR KEY SHARE`;
    if (kept.length === 0) return run;
    const said = judgment.failure
      ? { cells: {}, failure: describeFailure(judgment.failure, judgment.detail) }
      : judgment.prediction;
    const prediction = {
      ...said,
      cost: spent.cost,
      ...(spent.probes.length > 0 && { probes: spent.probes }),
    };
    await storePredictions(tx, version.signalId, [
      { trajectoryId, stepCount, prediction, ...(samples > 1 && { sample }) },
    ]);
    const failures = failuresOf(run);
    if (judgment.failure) failures[judgment.failure] = (failures[judgment.failure] ?? 0) + 1;
    return tx.judgeRun.update({ where: { id: run.id }, data: { done: run.done + 1, failures } });
  });
}

/** Judges what is left, as many at once as the endpoint allows, until something says to stop. */
export async function judgeTurn({ held, signal, endsAt, lose, pause }: Turn): Promise<void> {
  const found = await db().judgeRun.findFirst({ where: held, include: withVersion });
  if (!found) return;
  const run: Run = found;
  const items = itemsLeft(wantedBy(run));
  const probeBudget = promptOf(run.version).probes?.budget ?? 0;
  const errors: unknown[] = [];
  let [seen, unanswered] = [0, 0];

  async function lane(): Promise<void> {
    for (;;) {
      const { value: item, done } = await items.next();
      if (done) return;
      seen++;
      const now = await db().judgeRun.findFirst({ where: { ...held, status: "running" } });
      if (!now || errors.length > 0 || Date.now() > endsAt) return;
      if (now.tokens >= now.budget) return pause("It has spent its budget of tokens.");

      const spent: Spent = { cost: { tokens: 0, estimated: false, probes: 0, probeBudget }, probes: [] };
      const judged = await judgeTask(run.version, item.taskId, spent, signal).catch(
        async (error: unknown) => {
          // The turns before it were paid for.
          if (spent.cost.tokens > 0) await db().judgeRun.updateMany({ where: held, data: charge(spent) });
          throw error;
        },
      );
      if (!judged) continue;
      if (!(await outwait(() => store(held, run, item.sample, judged, spent)))) return lose();
      const { judgment } = judged;
      if (!judgment.failure || !UNANSWERED.includes(judgment.failure)) unanswered = 0;
      else if (++unanswered >= MOST_UNANSWERED)
        return pause(
          `${MOST_UNANSWERED} calls in a row failed. ${describeFailure(judgment.failure, judgment.detail)}`,
        );
    }
  }

  const endpoint = await db().modelEndpoint.findUnique({ where: { id: run.version.endpointId ?? "" } });
  // Each lane ends by itself, so that one's error does not throw away what the others have paid for.
  await Promise.all(
    Array.from({ length: endpoint?.concurrency ?? 1 }, () =>
      lane().catch((error: unknown) => errors.push(error)),
    ),
  );
  if (errors[0] instanceof EndpointFault || errors[0] instanceof EnvironmentFault)
    return pause(errors[0].message);
  if (errors.length > 0) throw errors[0];
  // Only a turn that finds nothing ends the run. A retry meanwhile changes `done`.
  if (seen === 0)
    await db().judgeRun.updateMany({
      where: { ...held, status: "running", done: run.done },
      data: { status: "done", total: run.done },
    });
}
