import { db } from "../db/client";
import { enqueue, type Job } from "../jobs/job";
import { buildRelease, silentSince } from "./build-release";

export const releaseJob: Job<{ id: string }> = {
  name: "release",
  // A release counts its own attempts and gives up by itself.
  options: { retryLimit: 10, retryDelay: 1, expireInHours: 23 },
  run: ({ id }) => buildRelease(id),
};

/** The queue would wait hours for a dead server's job to expire, so releases are watched by their heartbeat. */
export const resumeReleasesJob: Job = {
  name: "resume-releases",
  cron: "* * * * *",
  async run() {
    const stalled = await db().release.findMany({
      where: { status: "building", OR: [{ heartbeatAt: null }, { heartbeatAt: { lt: silentSince() } }] },
      select: { id: true },
    });
    for (const { id } of stalled) await enqueue(releaseJob, { id });
  },
};

export const releaseJobs: Job[] = [releaseJob, resumeReleasesJob];
