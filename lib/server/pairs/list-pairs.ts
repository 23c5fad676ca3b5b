import type { ShownPair } from "@/lib/contracts/pairs";
import { cut } from "@/lib/domain/trajectory/cut";
import type { Turn } from "@/lib/domain/trajectory/turn";
import { turnOf } from "@/lib/domain/trajectory/turn-key";
import { describeTurn } from "@/lib/domain/turns/describe";
import { db, sql, transaction } from "../db/client";
import { pageBy } from "../db/paging";
import { stepExcerpts } from "../feedback/excerpts";
import { readGoal } from "../goals/body";
import type { Handler } from "../http/handler";
import { giveWay } from "../jobs/give-way";
import { showMany } from "../visibility/rule";
import { openPairs } from "./access";
import { fitsGold, goldLabel } from "./current";

const EARLIER_STEPS = 6;
const GOAL_CHARS = 2000;

type Row = Omit<ShownPair, "earlier" | "screen" | "recorded" | "other"> & {
  seq: number;
  runId: string;
  body: string;
};

async function show({ runId, body, ...row }: Row): Promise<ShownPair> {
  const from = Math.max(0, row.step - EARLIER_STEPS);
  const indexes = Array.from({ length: row.step - from + 1 }, (_, at) => from + at);
  const found = await stepExcerpts(db(), { id: row.taskId, trajectory: { id: runId } }, indexes);
  const steps = indexes.map((index) => found.get(index)!);
  const step = steps.pop()!;
  return {
    ...row,
    goal: cut(readGoal({ body: row.goal }).text, GOAL_CHARS),
    earlier: steps.map((each) => describeTurn(each)),
    screen: step.before ?? steps.at(-1)?.after,
    recorded: turnOf(step),
    other: JSON.parse(body) as Turn,
  };
}

export const listPairs: Handler<"GET /projects/{slug}/pairs"> = async (actor, input) => {
  const { slug, status, kind, acknowledge } = input;
  const paging = pageBy(input, "asc", { seq: "int" });
  const { project, seen } = await openPairs(actor, slug, acknowledge);
  const rows = await db().$queryRaw<Row[]>`
    SELECT p.id, p.seq, p.kind, p.status, p."taskId", p.step, p.body, p.note, p.grounded AS "groundedMinimal",
      ${goldLabel} ->> 'note' AS "labelNote", j.id AS "runId", j."externalId" AS "trajectoryId", v.body AS goal
    FROM "Pair" p JOIN "Task" t ON t.id = p."taskId"
    JOIN "Trajectory" j ON j.id = t."trajectoryId" JOIN "GoalVersion" v ON v.id = t."goalVersionId"
    WHERE p."projectId" = ${project.id} AND ${seen} AND ${fitsGold} AND p.seq > ${paging.from?.seq ?? 0}
      AND ${status ? sql`p.status = ${status}` : sql`TRUE`} AND ${kind ? sql`p.kind = ${kind}` : sql`TRUE`}
    ORDER BY p.seq LIMIT ${paging.take}`;
  const { page, next } = paging.cut(rows);
  const taskIds = [...new Set(page.map(({ taskId }) => taskId))];
  const shown = await transaction((tx) => showMany(tx, actor, project.id, taskIds));
  const pairs: ShownPair[] = [];
  for (const row of page.filter(({ taskId }) => shown.includes(taskId))) {
    pairs.push(await show(row));
    await giveWay();
  }
  return { pairs, next };
};
