import type PgBoss from "pg-boss";
import { runtime } from "../runtime/current";

/** Work done outside a request. It may run twice, so it must be safe to. */
export interface Job<Data extends object = object> {
  name: string;
  run(data: Data): Promise<void>;
  /** Runs on this schedule, and once at each start. */
  cron?: string;
  /** How many may run at once; one unless given. */
  workers?: number;
  options?: PgBoss.RetryOptions & PgBoss.ExpirationOptions;
}

export async function enqueue<Data extends object>(job: Job<Data>, data: Data): Promise<void> {
  const { boss, workers } = runtime();
  await boss.send(job.name, data, job.options ?? {});
  // This process's workers need not wait for their next poll.
  for (const id of workers.get(job.name) ?? []) boss.notifyWorker(id);
}
