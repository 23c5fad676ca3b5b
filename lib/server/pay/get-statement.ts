import type { Statement } from "@/lib/contracts/pay";
import { earningsOf } from "@/lib/domain/pay/earnings";
import { requireProject, rolesIn } from "../auth/access";
import { db, type Sql, sql } from "../db/client";
import type { Handler } from "../http/handler";
import { notFound } from "../http/problem";
import { withheldTaskIds } from "../visibility/rule";
import { type Books, openBooks } from "./books";
import { findPayees, readLines, sumLines } from "./lines";
import { ratesInForce, readRates } from "./rates";

const PAGE = 50;

async function readStatement(books: Books, where: Sql, page: number): Promise<Statement> {
  const earnings = earningsOf(await sumLines(db(), books, where), books.digits);
  const lines = await readLines(db(), books, where, { limit: PAGE, offset: (page - 1) * PAGE });
  return { ...books, earnings, lines, pages: Math.ceil(earnings.tasks / PAGE) };
}

export const getOwnStatement: Handler<"GET /projects/{slug}/pay"> = async (actor, { slug, period, page }) => {
  const project = await requireProject(db(), actor, slug, "member");
  const books = await openBooks(db(), project.id, period);
  const statement = await readStatement(books, sql`l."userId" = ${actor.id}`, page);
  const roles = rolesIn(actor, project.id);
  return {
    ...statement,
    lines: statement.lines.map((line) =>
      project.settings.hideIdentifiers ? { ...line, trajectoryId: line.taskId } : line,
    ),
    rates: ratesInForce(await readRates(db(), project.id)).filter(({ role }) => roles.includes(role)),
  };
};

export const getStatement: Handler<"GET /projects/{slug}/payroll/people/{userId}"> = async (
  actor,
  { slug, userId, period, page },
) => {
  const { id: projectId } = await requireProject(db(), actor, slug, "lead");
  const [person] = await findPayees(db(), projectId, [userId]);
  if (!person || !(person.member || (await db().payLine.findFirst({ where: { projectId, userId } }))))
    throw notFound("member");
  const withheld = await withheldTaskIds(db(), actor, projectId);
  const where = sql`l."userId" = ${userId} AND l."taskId" <> ALL(${withheld}::text[])`;
  const statement = await readStatement(await openBooks(db(), projectId, period), where, page);
  return { ...statement, person, withheld: withheld.length };
};
