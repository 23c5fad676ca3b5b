import { db } from "../db/client";
import { enqueue, type Job } from "../jobs/job";
import { HEARTBEAT_MS, runImport } from "./run-import";

export const importJob: Job<{ id: string }> = {
  name: "import",
  // A second worker lets a small import pass a large one.
  workers: 2,
  // Generous, since an import counts its own attempts and gives up by itself.
  options: { retryLimit: 100, retryDelay: 1, expireInHours: 23 },
  run: ({ id }) => runImport(id),
};

/** The queue would wait hours for a dead server's job to expire, so imports are watched by their heartbeat. */
export const resumeImportsJob: Job = {
  name: "resume-imports",
  cron: "* * * * *",
  async run() {
    const serverStart = performance.timeOrigin;
    const silentSince = new Date(Math.max(serverStart, Date.now() - 6 * HEARTBEAT_MS));
    const stalled = await db().import.updateManyAndReturn({
      where: { status: { in: ["queued", "running"] }, heartbeatAt: { lt: silentSince } },
      data: { status: "queued", heartbeatAt: new Date() },
      select: { id: true },
    });
    for (const { id } of stalled) await enqueue(importJob, { id });
  },
};
