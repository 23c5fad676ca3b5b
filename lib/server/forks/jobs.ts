import type { ForkJobView } from "@/lib/contracts/forks";
import type { RunStatus } from "@/lib/domain/judges/terms";
import { requireProject, requireRole } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, db, transaction } from "../db/client";
import type { ForkJob, Prisma, Signal } from "../db/generated/client";
import { pageBy } from "../db/paging";
import { environmentOf } from "../environments/stored";
import type { Handler } from "../http/handler";
import { conflict, invalidField, notFound } from "../http/problem";
import { enqueue } from "../jobs/job";
import { withheldTaskIds } from "../visibility/rule";
import { forkJob } from "./job";
import { lockForks } from "./write";

type Job = ForkJob & { signal: Signal };

async function requireJob(actor: Actor, id: string): Promise<Job> {
  const where = { id, signal: { project: { deletedAt: null } } };
  const job = await db().forkJob.findFirst({ where, include: { signal: true } });
  if (!job) throw notFound("job");
  requireRole(actor, job.signal.projectId, "lead", "job");
  return job;
}

async function viewJobs(actor: Actor, projectId: string, jobs: Job[]): Promise<ForkJobView[]> {
  const ids = jobs.map(({ id }) => id);
  const pending = await db().fork.groupBy({ by: ["jobId"], where: { jobId: { in: ids } }, _count: true });
  // The number of calls says how many alternatives a step had.
  const where = { taskId: { in: await withheldTaskIds(db(), actor, projectId) } };
  const blindTo = await db().fork.groupBy({ by: ["signalId"], where });
  return jobs.map((job) => ({
    ...job,
    signal: job.signal.name,
    status: job.status as RunStatus,
    done: job.steps - job.dropped - (pending.find(({ jobId }) => jobId === job.id)?._count ?? 0),
    calls: blindTo.some(({ signalId }) => signalId === job.signalId) ? null : job.calls,
    createdAt: job.createdAt.toISOString(),
  }));
}

export async function viewJob(actor: Actor, id: string): Promise<ForkJobView> {
  const job = await requireJob(actor, id);
  return (await viewJobs(actor, job.signal.projectId, [job]))[0]!;
}

export const listJobs: Handler<"GET /projects/{slug}/fork-jobs"> = async (actor, { slug, ...input }) => {
  const { id: projectId } = await requireProject(db(), actor, slug, "lead");
  const { after, orderBy, take, cut } = pageBy(input, "desc", { seq: "int" });
  const where = { signal: { projectId }, AND: after };
  const { page, next } = cut(
    await db().forkJob.findMany({ where, orderBy, take, include: { signal: true } }),
  );
  const environment = (await environmentOf(db(), projectId))?.name ?? null;
  return { environment, jobs: await viewJobs(actor, projectId, page), next };
};

async function move(
  actor: Actor,
  id: string,
  from: RunStatus[],
  change: (job: ForkJob, tx: Db) => Promise<Prisma.ForkJobUpdateInput>,
): Promise<ForkJobView> {
  const { signalId } = await requireJob(actor, id);
  const { status } = await transaction(async (tx) => {
    await lockForks(tx, signalId);
    await tx.$executeRaw`SELECT FROM "ForkJob" WHERE id = ${id} FOR UPDATE`;
    const job = await tx.forkJob.findUnique({ where: { id } });
    if (!job) throw notFound("job");
    if (!from.includes(job.status as RunStatus)) throw conflict(`This job is ${job.status}.`);
    return tx.forkJob.update({ where: { id }, data: { reason: null, ...(await change(job, tx)) } });
  });
  if (status === "running") await enqueue(forkJob, { id });
  return viewJob(actor, id);
}

export const pauseJob: Handler<"POST /fork-jobs/{id}/pause"> = (actor, { id }) =>
  move(actor, id, ["running"], async () => ({ status: "paused" }));

export const resumeJob: Handler<"POST /fork-jobs/{id}/resume"> = (actor, { id, budget }) =>
  move(actor, id, ["paused"], async (job) => {
    if ((budget ?? job.budget) <= job.calls)
      throw invalidField("budget", "Give a budget above the calls that it has made.");
    return { status: "running", budget };
  });

const CUT_SHORT = "Its job was cancelled before all its rollouts were in. Fork it again to finish it.";

export const cancelJob: Handler<"POST /fork-jobs/{id}/cancel"> = (actor, { id }) =>
  move(actor, id, ["running", "paused"], async (_, tx) => {
    const untouched = await tx.$executeRaw`
      DELETE FROM "Fork" f WHERE "jobId" = ${id} AND (
        SELECT 1 FROM "Rollout" WHERE "signalId" = f."signalId" AND "trajectoryId" = f."trajectoryId" AND step = f.step LIMIT 1
      ) IS NULL`;
    const begun = await tx.$executeRaw`
      UPDATE "Fork" SET "jobId" = NULL, problem = CASE WHEN partial THEN concat_ws(' ', problem, ${CUT_SHORT}::text) END
      WHERE "jobId" = ${id}`;
    return { status: "cancelled", holder: null, dropped: untouched + begun };
  });
