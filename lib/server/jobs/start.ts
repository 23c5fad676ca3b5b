import { db } from "../db/client";
import { inTurn } from "../db/turns";
import { forkJob } from "../forks/job";
import { importJob, tidyImportsJob } from "../imports/jobs";
import { judgeJob } from "../judges/jobs";
import { orderJob } from "../order/jobs";
import { releaseJob } from "../releases/jobs";
import { runtime } from "../runtime/current";
import { foldCountsJob } from "../tasks/counts";
import { expireClaimsJob } from "../workflow/expire-claims";
import { enqueue, type Job } from "./job";
import { startRecovering } from "./recover";
import { runJob } from "./run-job";
import { qualityJobs } from "../quality/jobs";
import { agentJobs } from "../agents/jobs";
import { settleChecksJob } from "../training/settle-checks";
import { adminJobs } from "../admin/jobs";

const jobs: Job[] = [
  expireClaimsJob,
  foldCountsJob,
  settleChecksJob,
  orderJob,
  importJob,
  tidyImportsJob,
  releaseJob,
  judgeJob,
  forkJob,
  ...agentJobs,
  ...qualityJobs,
  ...adminJobs,
];

/** Queues of earlier versions, which their schedules would keep filling. */
const RETIRED = ["resume-imports", "resume-releases"];

/** A job that is sent to a queue that does not exist is dropped. */
export function createQueues(): Promise<void> {
  const { boss, config } = runtime();
  return inTurn(config.databaseUrl, "queues", async () => {
    for (const { name } of jobs) await boss.createQueue(name);
    await db().$executeRaw`DELETE FROM pgboss.job WHERE name = ANY(${RETIRED})`;
    for (const name of RETIRED) await boss.deleteQueue(name);
  });
}

export async function startJobs(): Promise<void> {
  await createQueues();
  const { boss, workers } = runtime();
  await startRecovering(jobs);

  for (const job of jobs) {
    if (job.cron) {
      await boss.schedule(job.name, job.cron);
      await enqueue(job, {});
    }
    for (let worker = 0; worker < (job.workers ?? 1); worker++) {
      const pollingIntervalSeconds = job.cron ? 10 : 0.5;
      const id = await boss.work<object>(job.name, { pollingIntervalSeconds }, ([one]) => runJob(job, one!));
      workers.set(job.name, [...(workers.get(job.name) ?? []), id]);
    }
  }
}
