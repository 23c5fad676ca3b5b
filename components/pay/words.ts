import type { PayLine, PayPeriod } from "@/lib/contracts/pay";
import { showMoney } from "@/lib/domain/pay/money";
import type { Role } from "@/lib/domain/project/roles";

export const WORK_NAMES: Record<Role, string> = {
  annotator: "Annotation",
  reviewer: "Review",
  auditor: "Audit",
  lead: "Adjudication",
};

const days = new Intl.DateTimeFormat("en", { dateStyle: "medium" });
const moments = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export const day = (date: string): string => days.format(new Date(date));
export const moment = (date: string): string => moments.format(new Date(date));

/** A project has no currency until it has a rate. */
export const money = (amount: string, currency: string | null): string =>
  currency ? showMoney(amount, currency) : "–";

export const rateWords = ({ amount, per }: NonNullable<PayLine["rate"]>, currency: string | null): string =>
  Number(amount) === 0 ? "Unpaid" : `${money(amount, currency)} a ${per}`;

export function duration(ms: number): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60).toLocaleString("en")} h ${minutes % 60} min`;
}

export function describePeriod({
  period,
  periods,
}: {
  period: PayPeriod | null;
  periods: PayPeriod[];
}): string {
  if (!period)
    return periods[0] ? `Approved since ${moment(periods[0].until)}` : "Everything approved so far";
  const span = period.from ? `from ${moment(period.from)} to` : "up to";
  return `Approved ${span} ${moment(period.until)}`;
}

export const periodName = (period: PayPeriod | null): string =>
  period ? `Period ${period.number}` : "Open period";
