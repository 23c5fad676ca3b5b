import { transaction } from "../db/client";
import type { Handler, Output } from "../http/handler";
import { loadOwnPass } from "../passes/own-pass";
import { showPrecedents } from "./precedents/list-precedents";
import type { Body } from "./precedents/snapshot";
import { precedentTables, statusSql, visibleTo } from "./precedents/visible";
import { ownQuestions, viewOwn } from "./questions/own-questions";

type Route = "GET /passes/{id}/help";
type Row = Omit<Output<Route>["precedents"][number], "answer"> & { taskId: string; body: string };

const A_FIELD = 3;
const QUESTIONS = 10;

/** All that the workspace shows of precedents and questions, in one request a task. */
export const getHelp: Handler<Route> = (actor, { id }) =>
  transaction(async (tx) => {
    const { projectId, goal } = (await loadOwnPass(tx, actor, id)).task;
    const rows = await tx.$queryRaw<Row[]>`
      SELECT c.field, c.title, c."taskId", c.body, total FROM "Precedent" c JOIN (
        SELECT c.id, (count(*) OVER (PARTITION BY c.field))::int AS total,
          row_number() OVER (PARTITION BY c.field ORDER BY c.seq DESC) AS place
        FROM ${precedentTables}
        WHERE ${visibleTo(actor, projectId)} AND ${statusSql} = 'active' AND v."goalId" <> ${goal.id}) AS ranked USING (id)
      WHERE place <= ${A_FIELD} ORDER BY c.seq DESC`;
    const questions = await tx.question.findMany({
      where: { ...(await ownQuestions(tx, actor, projectId)), kind: "question" },
      // Those that wait come first, then the latest replies.
      orderBy: [{ repliedAt: { sort: "desc", nulls: "first" } }, { seq: "desc" }],
      take: QUESTIONS,
    });
    return {
      precedents: (await showPrecedents(tx, actor, projectId, rows)).map((row) => ({
        ...row,
        answer: (JSON.parse(row.body) as Body).answer.text,
      })),
      questions: questions.map(viewOwn),
    };
  });
