import { db } from "../db/client";
import { enqueue, type Job } from "../jobs/job";
import { catchUp } from "./catch-up";
import { loadFacts, MOST_TASKS_KEPT } from "./facts-cache";

/** Short, so that projects take turns and a server can stop. */
const TURN_MS = 3000;
/** A task that has just moved is about to be claimed or to move again. */
const REST_SECONDS = 45;
/** Below this many tasks, a project's facts load in the blink of a request. */
const WORTH_KEEPING = 5000;

export const drawFactsJob: Job<{ projectId: string }> = {
  name: "draw-facts",
  async run({ projectId }) {
    if (!(await catchUp(projectId, TURN_MS, REST_SECONDS))) await enqueue(drawFactsJob, { projectId });
  },
};

/** Loads the large project that was worked on last, so that its lead does not wait for that after a restart. */
async function keepLatest(): Promise<void> {
  const [latest] = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM (
      SELECT id, (SELECT max(version) FROM "TaskFacts" WHERE "projectId" = p.id) AS version FROM "Project" p
      ORDER BY version DESC NULLS LAST LIMIT 5) recent
    WHERE (SELECT count(*) FROM "TaskFacts" WHERE "projectId" = recent.id AND body IS NOT NULL)
      BETWEEN ${WORTH_KEEPING} AND ${MOST_TASKS_KEPT}
    ORDER BY version DESC LIMIT 1`;
  if (latest) await loadFacts(latest.id);
}

const findStaleJob: Job = {
  name: "find-stale-facts",
  cron: "* * * * *",
  async run() {
    const projects = await db().$queryRaw<{ projectId: string }[]>`
      SELECT id AS "projectId" FROM "Project" p
      WHERE (SELECT true FROM "Task" WHERE "projectId" = p.id AND stale LIMIT 1)
        OR (SELECT true FROM "TaskFacts" WHERE "projectId" = p.id AND due LIMIT 1)`;
    for (const project of projects) await enqueue(drawFactsJob, project);
    await keepLatest();
  },
};

export const qualityJobs: Job[] = [drawFactsJob, findStaleJob];
