import { percent } from "@/components/overview/format";
import type { Queue } from "@/lib/domain/quality/facts";
import { number } from "@/lib/domain/wording";

/** Step agreement between the experts who labelled AgentProcessBench. */
export const BENCHMARK = { value: 0.891, label: "AgentProcessBench, 89.1%" };

export const decimal = (value: number): string => number(Number(value.toFixed(value < 10 ? 2 : 1)));
export const rounded = (value: number): string => number(Math.round(value));

/** A difference between two shares, in percentage points. */
export function points(share: number): string {
  const size = percent(Math.abs(share)).slice(0, -1);
  return size === "0" ? size : `${share < 0 ? "−" : "+"}${size}`;
}

const UNITS = [
  ["d", 86_400_000, 2],
  ["h", 3_600_000, 1.5],
  ["min", 60_000, 1.5],
] as const;

export function duration(ms: number): string {
  const [unit, length] = UNITS.find(([, each, from]) => ms >= each * from) ?? ["s", 1000];
  const amount = ms / length;
  return `${number(Number(amount.toFixed(amount < 1 ? 2 : amount < 100 ? 1 : 0)))} ${unit}`;
}

const DAY_NAME = { month: "short", day: "numeric", timeZone: "UTC" } as const;
const [inYear, withYear] = [DAY_NAME, { ...DAY_NAME, year: "numeric" } as const].map(
  (options) => new Intl.DateTimeFormat("en", options),
);

export const dayName = (day: string | number, year = false): string =>
  (year ? withYear : inYear)!.format(new Date(day));

export const periodName = ({ since, until }: { since: string; until: string }): string =>
  since === until ? dayName(since) : `${dayName(since)} to ${dayName(until)}`;

export const periodLength = (days: number): string =>
  days === 1 ? "day" : days === 7 ? "week" : `${days / 7} weeks`;

export const QUEUE_NAMES: Record<Queue, string> = {
  queued: "Annotation",
  awaiting_review: "Review",
  rework: "Rework",
  adjudication: "Adjudication",
  audit: "Audit",
};
