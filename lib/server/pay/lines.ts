import type { Payee, PayLine } from "@/lib/contracts/pay";
import { type Earnings, earningsOf, type LineSum, type PayUnit } from "@/lib/domain/pay/earnings";
import { writeAmount } from "@/lib/domain/pay/money";
import { type Db, type Sql, sql } from "../db/client";
import { type Books, OPEN } from "./books";

// Every `where` here is a condition on a line `l`.

/** A task done quicker than this came from a script, and says nothing of anyone's hourly rate. */
const LEAST_MS = 1000;

/** An auditor earns on submitting and then works on through the comparison, so until the close their time is the pass's. */
export const lineTime = sql`nullif(greatest(l."activeMs", ${LEAST_MS - 1}::int, CASE WHEN l.period = ${OPEN} AND l.role = 'auditor'
  THEN (SELECT p."activeMs" FROM "Pass" p WHERE p."taskId" = l."taskId" AND p."userId" = l."userId") END), ${LEAST_MS - 1}::int)`;

export const inBooks = ({ projectId, number }: Books): Sql =>
  sql`l."projectId" = ${projectId} AND l.period = ${number}`;

/** What a close at this time takes. */
export const dueBy = (until: string): Sql =>
  sql`l.micros IS NOT NULL AND l."earnedAt" <= ${until}::timestamptz`;

export type PersonSum = LineSum & { userId: string };
type SumRow = Omit<PersonSum, "micros" | "timedMicros"> & Record<"micros" | "timedMicros", string>;

export async function sumLines(tx: Db, books: Books, where: Sql): Promise<PersonSum[]> {
  const rows = await tx.$queryRaw<SumRow[]>`
    SELECT "userId", role, count(*)::int AS tasks, sum(steps)::float8 AS steps,
      (count(*) - count(micros))::int AS unpriced, coalesce(sum(micros), 0)::text AS micros,
      count(ms)::int AS "timedTasks", coalesce(sum(ms), 0)::float8 AS "activeMs",
      coalesce(sum(micros) FILTER (WHERE ms IS NOT NULL), 0)::text AS "timedMicros"
    FROM (
      SELECT l."userId", l.role, l.steps, l.micros, CASE WHEN l.micros IS NOT NULL THEN ${lineTime} END AS ms
      FROM "PayLine" l WHERE ${inBooks(books)} AND ${where} OFFSET 0) lines
    GROUP BY "userId", role`;
  return rows.map((row) => ({ ...row, micros: BigInt(row.micros), timedMicros: BigInt(row.timedMicros) }));
}

export function findPayees(tx: Db, projectId: string, ids: string[]): Promise<Payee[]> {
  return tx.$queryRaw<Payee[]>`
    SELECT u.id, u.name, u.email,
      EXISTS (SELECT 1 FROM "Member" WHERE "projectId" = ${projectId} AND "userId" = u.id) AS member
    FROM "User" u WHERE u.id = ANY(${ids}::text[]) ORDER BY lower(u.name), u.email`;
}

export async function byPerson(
  tx: Db,
  { projectId, digits }: Books,
  sums: PersonSum[],
): Promise<(Payee & { earnings: Earnings })[]> {
  const people = await findPayees(tx, projectId, [...new Set(sums.map(({ userId }) => userId))]);
  return people.map((person) => ({
    ...person,
    earnings: earningsOf(
      sums.filter(({ userId }) => userId === person.id),
      digits,
    ),
  }));
}

type LineRow = Omit<PayLine, "approvedAt" | "rate" | "amount"> & {
  earnedAt: Date;
  per: PayUnit | null;
  rate: string | null;
  micros: string | null;
};

/** Latest first. Lines have no serial number, whose gaps would tell a hidden check from a task that paid two people. */
export async function readLines(
  tx: Db,
  books: Books,
  where: Sql,
  { limit, offset = 0 }: { limit: number; offset?: number },
): Promise<PayLine[]> {
  const rows = await tx.$queryRaw<LineRow[]>`
    SELECT l."taskId", l.run AS "trajectoryId", l.role, l.steps, l."earnedAt", ${lineTime} AS "activeMs",
      l.per, l.rate::text, l.micros::text
    FROM "PayLine" l WHERE ${inBooks(books)} AND ${where}
    ORDER BY l."earnedAt" DESC, l."taskId" DESC LIMIT ${limit} OFFSET ${offset}`;
  const decimal = (micros: string): string => writeAmount(BigInt(micros), books.digits);
  return rows.map(({ earnedAt, per, rate, micros, ...line }) => ({
    ...line,
    approvedAt: earnedAt.toISOString(),
    rate: per && rate ? { amount: decimal(rate), per } : null,
    amount: micros && decimal(micros),
  }));
}
