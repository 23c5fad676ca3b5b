import { db } from "../db/client";
import { enqueue, type Job } from "../jobs/job";
import { findImport } from "./record";
import { runImport } from "./run-import";
import { runPreview } from "./run-preview";
import { runUndo } from "./run-undo";
import { tidyImports } from "./tidy-imports";
import { HEARTBEAT_MS } from "./work-on";

/** Does whatever the import waits for: its preview, its runs or its undoing. */
export const importJob: Job<{ id: string }> = {
  name: "import",
  // A second worker lets a small import pass a large one.
  workers: 2,
  // Generous, since an import counts its own attempts and gives up by itself.
  options: { retryLimit: 100, retryDelay: 1, expireInHours: 23 },
  async run({ id }) {
    const row = await findImport(db(), id);
    if (row?.status === "preview_queued") await runPreview(row);
    if (row?.status === "queued") await runImport(id);
    if (row?.status === "undoing") await runUndo(id);
  },
};

/** The statuses in which a worker is due, under the one that calls for a new worker. */
const RESUMED = {
  preview_queued: ["preview_queued", "previewing"],
  queued: ["queued", "running"],
  undoing: ["undoing"],
};

/** The queue would wait hours for a dead server's job to expire, so imports are watched by their heartbeat. */
export const resumeImportsJob: Job = {
  name: "resume-imports",
  cron: "* * * * *",
  async run() {
    const serverStart = performance.timeOrigin;
    const silentSince = new Date(Math.max(serverStart, Date.now() - 6 * HEARTBEAT_MS));
    for (const [status, from] of Object.entries(RESUMED)) {
      const stalled = await db().import.updateManyAndReturn({
        where: { status: { in: from }, heartbeatAt: { lt: silentSince } },
        data: { status, heartbeatAt: new Date() },
        select: { id: true },
      });
      for (const { id } of stalled) await enqueue(importJob, { id });
    }
    await tidyImports();
  },
};
