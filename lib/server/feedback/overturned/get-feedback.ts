import type { FeedbackTask, OverturnedView, QuestionView } from "@/lib/contracts/feedback";
import { requireProject } from "../../auth/access";
import type { Actor } from "../../auth/actor";
import { type Db, db, sql, transaction } from "../../db/client";
import type { Handler } from "../../http/handler";
import { giveWay } from "../../jobs/give-way";
import { loadOwnPass, type OwnPass, summarize } from "../../passes/own-pass";
import { showMany, withheldTaskIds } from "../../visibility/rule";
import { goalExcerpt, stepExcerpts } from "../excerpts";
import { pageOf } from "../../db/paging";
import { explain } from "./explain";
import { loadFindings } from "./findings";
import { pilotedBy } from "../../workflow/piloted";

const ITEMS_A_TASK = 4;

/** Empty alike where nothing differs, the task is not gold or it is an exercise, so that none can be told from the others. */
export async function showOverturned(
  tx: Db,
  actor: Actor,
  { task, pass }: OwnPass,
): Promise<OverturnedView[]> {
  const findings = await loadFindings(tx, task);
  const own = findings?.passes.find((each) => each.pass.id === pass.id);
  if (!findings || !own?.overturned.length) return [];
  if ((await showMany(tx, actor, task.projectId, [task.id])).length === 0) return [];

  const appeals = await tx.question.findMany({
    where: { taskId: task.id, userId: actor.id, kind: "appeal" },
  });
  return (await explain(tx, task, findings, own)).map((item) => {
    const appeal = appeals.find(({ path }) => path === item.topic.path);
    return {
      ...item,
      appeal: appeal ? { ...appeal, status: appeal.status as QuestionView["status"] } : null,
    };
  });
}

export const getPassFeedback: Handler<"GET /passes/{id}/feedback"> = (actor, { id }) =>
  transaction(async (tx) => ({ items: await showOverturned(tx, actor, await loadOwnPass(tx, actor, id)) }));

interface Row {
  seq: number;
  passId: string;
  createdAt: Date;
  readAt: Date | null;
}

async function describe(tx: Db, actor: Actor, { passId, createdAt, readAt }: Row): Promise<FeedbackTask> {
  const own = await loadOwnPass(tx, actor, passId);
  const all = await showOverturned(tx, actor, own);
  const items = all.slice(0, ITEMS_A_TASK);
  const steps = await stepExcerpts(
    tx,
    own.task,
    items.map(({ stepIndex }) => stepIndex),
  );
  return {
    ...summarize(own),
    passId,
    goal: goalExcerpt(own.task),
    at: createdAt.toISOString(),
    unread: readAt === null,
    total: all.length,
    items: items.map((item) => ({ ...item, step: steps.get(item.stepIndex) ?? null })),
  };
}

export const listFeedback: Handler<"GET /projects/{slug}/feedback"> = async (
  actor,
  { slug, cursor, limit },
) => {
  const project = await requireProject(db(), actor, slug, "member");
  const from = sql`"Overturn" o JOIN "Pass" p ON p.id = o."passId" JOIN "Task" t ON t.id = p."taskId"
    WHERE o."projectId" = ${project.id} AND o."userId" = ${actor.id}
      AND p.status = 'submitted' AND (p.role = ANY(${actor.roles[project.id] ?? []}::text[]) OR ${pilotedBy(actor.id)})
      AND t.state = 'approved' AND t."onlyFor" IS NULL
      AND t.id <> ALL(${await withheldTaskIds(db(), actor, project.id)}::text[])`;
  const [count] = await db().$queryRaw<{ n: number }[]>`SELECT count(*)::int AS n FROM ${from}`;
  const rows = await db().$queryRaw<Row[]>`
    SELECT o.seq, o."passId", o."createdAt", o."readAt" FROM ${from}
      AND (${cursor ?? null}::int IS NULL OR o.seq < ${cursor ?? null})
    ORDER BY o.seq DESC LIMIT ${limit + 1}`;

  const { page, next } = pageOf(rows, limit, ({ seq }) => seq);
  const tasks: FeedbackTask[] = [];
  for (const row of page) {
    tasks.push(await transaction((tx) => describe(tx, actor, row)));
    await giveWay();
  }
  return { tasks: tasks.filter(({ total }) => total > 0), total: count?.n ?? 0, next };
};
