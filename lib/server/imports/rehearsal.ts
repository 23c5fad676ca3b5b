import type { ImportSummary } from "@/lib/contracts/imports";
import type { Db } from "../db/client";
import { KnownGoals } from "./known-goals";
import { KnownRuns } from "./known-runs";
import { type Plan, planBatch } from "./plan-batch";
import type { Batch } from "./read-batches";

const MEMORY_BYTES = 100_000_000;
/** About what a run's ids and hashes take, beside its goal. */
const BYTES_A_RUN = 1000;

/** Plans batches as an import would, remembering what it would have written instead of writing it. */
export class Rehearsal {
  readonly #runs = new KnownRuns();
  readonly #goals: KnownGoals;
  /** The runs that would wait for a goal, and the same by their goal's version. */
  readonly #waiting = new Set<string>();
  readonly #waitingOn = new Map<string, string[]>();
  /** Tasks of earlier imports that would get their goal. */
  readonly #released = new Set<string>();
  #bytes = 0;

  constructor(
    private readonly projectId: string,
    needsSubgoals: boolean,
  ) {
    this.#goals = new KnownGoals(projectId, needsSubgoals);
  }

  /** A new rehearsal must take over, which will count repeats of the runs seen so far as new. */
  get full(): boolean {
    return this.#bytes > MEMORY_BYTES;
  }

  async learn(tx: Db, { items }: Batch): Promise<void> {
    const runs = items.filter((item) => item.kind === "run");
    await this.#goals.learn(
      tx,
      runs.map(({ goal }) => goal.key),
    );
    await this.#runs.learn(tx, this.projectId, runs);
    for (const { goal } of runs) this.#bytes += BYTES_A_RUN + JSON.stringify(goal.body).length;
  }

  /** Corrects the counts as `releaseWaiting` does. */
  async #release(db: Db, { added, goalFound, summary }: Plan): Promise<void> {
    for (const { run, goalVersionId, state } of added) {
      if (state !== "needs_goal") continue;
      this.#waiting.add(run.trajectory.id);
      const others = this.#waitingOn.get(goalVersionId) ?? [];
      others.push(run.trajectory.id);
      this.#waitingOn.set(goalVersionId, others);
    }
    const versions = this.#goals.givenText.splice(0);
    const found = goalFound.map(({ trajectoryId }) => trajectoryId);
    if (versions.length + found.length === 0) return;

    for (const id of [...found, ...versions.flatMap((version) => this.#waitingOn.get(version) ?? [])])
      if (this.#waiting.delete(id)) summary.needsGoal--;
    const earlier = await db.task.findMany({
      where: {
        state: "needs_goal",
        OR: [{ goalVersionId: { in: versions } }, { trajectoryId: { in: found } }],
      },
      select: { id: true },
    });
    const before = this.#released.size;
    for (const { id } of earlier) this.#released.add(id);
    summary.goalsFound += this.#released.size - before;
  }

  /** Once for each batch, after `learn`. */
  async plan(db: Db, batch: Batch, before: ImportSummary): Promise<Plan> {
    const plan = planBatch(batch, before, this.#runs, this.#goals);
    await this.#release(db, plan);
    return plan;
  }
}
