import type { PayLine } from "@/lib/contracts/pay";
import { linesCsv, linesHeader, peopleCsv } from "@/lib/formats/pay/csv";
import { db, type Sql, sql } from "../db/client";
import { encode, toBody } from "../exports/download";
import type { Handler } from "../http/handler";
import { notFound } from "../http/problem";
import { giveWay } from "../jobs/give-way";
import { requireWholePayroll } from "./access";
import { type Books, openBooks } from "./books";
import { byPerson, readLines, sumLines } from "./lines";

const PAGE = 1000;

async function* pagesOf(books: Books, userId: string): AsyncGenerator<PayLine[]> {
  for (let after: Sql = sql`TRUE`; ; await giveWay()) {
    const lines = await readLines(db(), books, sql`l."userId" = ${userId} AND ${after}`, { limit: PAGE });
    const last = lines.at(-1);
    if (!last) return;
    yield lines;
    after = sql`(l."earnedAt", l."taskId") < (${last.approvedAt}::timestamptz, ${last.taskId})`;
  }
}

export const exportPeriod: Handler<"GET /projects/{slug}/payroll/periods/{number}/export"> = async (
  actor,
  { slug, number, rows },
) => {
  const project = await requireWholePayroll(db(), actor, slug);
  const books = await openBooks(db(), project.id, Number(number));
  const { period } = books;
  if (!period) throw notFound("pay period");
  const people = await byPerson(db(), books, await sumLines(db(), books, sql`TRUE`));

  const lines = async function* (): AsyncGenerator<string> {
    yield linesHeader();
    for (const person of people)
      for await (const page of pagesOf(books, person.id)) yield linesCsv(period, person, page);
  };
  return new Response(rows === "people" ? peopleCsv(period, people) : toBody(encode(lines())), {
    headers: {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="${project.slug}-pay-${period.number}${rows === "tasks" ? "-tasks" : ""}.csv"`,
    },
  });
};
