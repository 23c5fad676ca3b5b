import { setTimeout as sleep } from "node:timers/promises";
import type { PassSummary } from "@/lib/contracts/passes";
import { renewReservation } from "@/lib/domain/workflow/claims";
import { HELD_STATUSES } from "@/lib/domain/workflow/states";
import { type Project, requireProject } from "../auth/access";
import type { Actor } from "../auth/actor";
import { type Db, db, lockName, sql, transaction } from "../db/client";
import type { Input } from "../http/handler";
import { lockExercise, readCourse } from "../training/course";
import { drawCheck, mayMeetChecks } from "../training/hidden-checks";
import { gradeExam } from "../training/mark-exercise";
import { expireClaims } from "../workflow/expire-claims";
import { contextOf, type Task } from "../workflow/load-task";
import { move } from "../workflow/move";
import { skippedBy, unsubmittedCopy } from "../workflow/queue-sql";
import { describeQueue } from "./get-queues";
import { activate, lockOwnPass, summarize } from "./own-pass";
import { lockCandidate, type Seeker, takeTask } from "./take-task";
import { listUnfinished } from "./unfinished";

type Request = Input<"POST /projects/{slug}/claims">;

const ATTEMPTS = 4;
const RETRY_MS = 25;

async function takeUnfinished(
  tx: Db,
  actor: Actor,
  project: Project,
  { role, ahead, after }: Request,
): Promise<PassSummary | null> {
  const unfinished = await listUnfinished(tx, project, actor.id, role);
  const current = ahead ? (after ?? unfinished.find(({ status }) => status !== "reserved")?.id) : undefined;
  for (const { id } of unfinished.filter((pass) => pass.id !== current)) {
    const own = await lockOwnPass(tx, actor, id);
    const { task, pass } = own;
    if (!HELD_STATUSES.includes(pass.status)) continue;
    if (ahead && pass.status === "reserved")
      await move(tx, task, { type: "claimed", actorId: actor.id, quiet: true }, () =>
        renewReservation(pass, contextOf(task)),
      );
    if (!ahead && pass.status !== "comparing") await activate(tx, actor, own);
    return summarize(own);
  }
  return null;
}

async function lockWork(tx: Db, seeker: Seeker, skipped?: boolean): Promise<Task | null> {
  const { actor, project } = seeker;
  const wasSkipped = skippedBy(sql`${actor.id}`);
  const ownDraft = sql`t.id = ANY(ARRAY(SELECT "taskId" FROM "Pass" WHERE "userId" = ${actor.id} AND status IN ('expired', 'superseded')))`;
  const checked = mayMeetChecks(actor, project);
  // A check whose reservation lapsed comes back at once, as the head of the queue would.
  const resumed =
    (await lockCandidate(tx, seeker, ownDraft)) ??
    (checked &&
      (await lockCandidate(
        tx,
        seeker,
        sql`${unsubmittedCopy(project.id, actor.id, true)} AND NOT ${wasSkipped}`,
      )));
  if (resumed) return resumed;
  const fresh = await lockCandidate(tx, seeker, sql`t."onlyFor" IS NULL AND NOT ${wasSkipped}`);
  if (fresh) return (checked && (await drawCheck(tx, seeker, fresh))) || fresh;
  return skipped ? lockCandidate(tx, seeker, wasSkipped) : null;
}

async function takeWaiting(
  tx: Db,
  actor: Actor,
  project: Project,
  { role, ahead, skipped }: Request,
): Promise<PassSummary | null> {
  // A lead may have shortened the exam since its last task was marked.
  if (actor.standings?.[project.id] === "qualifying") await gradeExam(tx, project, actor.id);
  const course = await readCourse(tx, project, actor);
  // Without a course the person is active, even if they were not when the request began.
  const seeker: Seeker = {
    actor: { ...actor, standings: null },
    project,
    role: course ? "annotator" : role,
    ahead,
  };
  const task = await (course ? lockExercise(tx, seeker, course, skipped) : lockWork(tx, seeker, skipped));
  return task && takeTask(tx, seeker, task);
}

export async function claimPass(actor: Actor, request: Request): Promise<PassSummary | Response> {
  const project = await requireProject(db(), actor, request.slug, request.role);
  await expireClaims(project.id);
  for (let attempt = 1; ; attempt++) {
    const pass = await transaction(async (tx) => {
      // Two claims from one person, as from two tabs, get the same pass.
      await lockName(tx, `claim:${project.id}:${actor.id}`);
      return (await takeUnfinished(tx, actor, project, request)) ?? takeWaiting(tx, actor, project, request);
    });
    if (pass) return pass;
    const { emptyBecause } = await describeQueue(db(), project, actor, request.role);
    if (emptyBecause || attempt === ATTEMPTS)
      return new Response(null, {
        status: 204,
        headers: { "goldstep-queue": emptyBecause ?? "held-by-others" },
      });
    // A task is waiting, but a report or an export had it locked for a moment.
    await sleep(RETRY_MS * attempt);
  }
}
