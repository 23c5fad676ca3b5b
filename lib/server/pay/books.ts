import type { PayPeriod } from "@/lib/contracts/pay";
import { digitsOf } from "@/lib/domain/pay/money";
import type { Db } from "../db/client";
import { notFound } from "../http/problem";

/** The `period` of a line that is in no closed one. */
export const OPEN = 0;

/** One period of a project, open or closed. */
export interface Books {
  projectId: string;
  number: number;
  currency: string | null;
  digits: number;
  period: PayPeriod | null;
  periods: PayPeriod[];
}

export async function openBooks(tx: Db, projectId: string, number = OPEN): Promise<Books> {
  const rows = await tx.payPeriod.findMany({ where: { projectId }, orderBy: { number: "desc" } });
  const periods = rows.map((row, index) => ({
    number: row.number,
    from: rows[index + 1]?.until.toISOString() ?? null,
    until: row.until.toISOString(),
    closedAt: row.closedAt.toISOString(),
    currency: row.currency,
  }));
  if (number === OPEN) {
    const rate = await tx.payRate.findFirst({ where: { projectId }, orderBy: { id: "desc" } });
    const currency = rate?.currency ?? null;
    return { projectId, number, currency, digits: currency ? digitsOf(currency) : 0, period: null, periods };
  }
  const at = rows.findIndex((row) => row.number === number);
  const row = rows[at];
  if (!row) throw notFound("pay period");
  return { projectId, number, currency: row.currency, digits: row.digits, period: periods[at]!, periods };
}
