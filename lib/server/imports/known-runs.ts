import type { Db } from "../db/client";
import type { PreparedRun } from "./prepare-run";

export interface KnownRun {
  id: string;
  externalId: string;
  contentHash: string;
  stepsHash: string | null;
}

export const lacksGoal = (run: KnownRun): boolean => run.contentHash === run.stepsHash;

/** A run with its goal and the same run without are one run. */
export function isSameRun(a: KnownRun, b: KnownRun): boolean {
  return a.contentHash === b.contentHash || (a.stepsHash === b.stepsHash && (lacksGoal(a) || lacksGoal(b)));
}

/** The project's runs that a batch could collide with, and the batch's own as they are accepted. */
export class KnownRuns {
  readonly #byId = new Map<string, KnownRun>();
  readonly #byContent = new Map<string, KnownRun>();
  readonly #bySteps = new Map<string | null, KnownRun>();

  /** One index probe a key, so the cost does not grow with the project. */
  async learn(tx: Db, projectId: string, runs: PreparedRun[]): Promise<this> {
    const ids = runs.map(({ trajectory }) => trajectory.externalId);
    const unnamed = runs.filter(({ ownId }) => !ownId).map(({ trajectory }) => trajectory);
    const contents = unnamed.flatMap(({ contentHash, stepsHash }) => [contentHash, stepsHash]);
    const steps = unnamed.filter(lacksGoal).map(({ stepsHash }) => stepsHash);
    const rows = await tx.$queryRaw<KnownRun[]>`
      SELECT t.* FROM unnest(${ids}::text[]) wanted, LATERAL (
        SELECT id, "externalId", "contentHash", "stepsHash" FROM "Trajectory"
        WHERE "projectId" = ${projectId} AND "externalId" = wanted LIMIT 1) t
      UNION SELECT t.* FROM unnest(${contents}::text[]) wanted, LATERAL (
        SELECT id, "externalId", "contentHash", "stepsHash" FROM "Trajectory"
        WHERE "projectId" = ${projectId} AND "contentHash" = wanted LIMIT 1) t
      UNION SELECT t.* FROM unnest(${steps}::text[]) wanted, LATERAL (
        SELECT id, "externalId", "contentHash", "stepsHash" FROM "Trajectory"
        WHERE "projectId" = ${projectId} AND "stepsHash" = wanted LIMIT 1) t`;
    for (const row of rows) if (!this.#byId.has(row.externalId)) this.add(row);
    return this;
  }

  add({ id, externalId, contentHash, stepsHash }: KnownRun): void {
    const run = { id, externalId, contentHash, stepsHash };
    this.#byId.set(run.externalId, run);
    this.#byContent.set(run.contentHash, run);
    this.#bySteps.set(run.stepsHash, run);
  }

  /** From now on the run is known by its content with the goal. */
  giveGoal(run: KnownRun, contentHash: string): void {
    this.#byContent.delete(run.contentHash);
    this.add({ ...run, contentHash });
  }

  /** The run with this id or, for one with no id of its own, with this content. */
  find({ ownId, trajectory }: PreparedRun): KnownRun | undefined {
    const named = this.#byId.get(trajectory.externalId);
    if (named || ownId) return named;
    const { contentHash, stepsHash } = trajectory;
    return (
      this.#byContent.get(contentHash) ??
      (lacksGoal(trajectory) ? this.#bySteps : this.#byContent).get(stepsHash)
    );
  }
}
