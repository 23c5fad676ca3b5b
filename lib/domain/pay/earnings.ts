import { type Role, ROLES } from "../project/roles";
import { hourlyRate, type Micros, parseAmount, roundAmount, writeAmount } from "./money";

export const PAY_UNITS = ["task", "step"] as const;
export type PayUnit = (typeof PAY_UNITS)[number];

/** Some of one person's lines in one role, added up. */
export interface LineSum {
  role: Role;
  tasks: number;
  steps: number;
  /** Tasks with no rate. */
  unpriced: number;
  micros: Micros;
  /** Of the tasks that have both a rate and a measured time. */
  timedTasks: number;
  timedMicros: Micros;
  activeMs: number;
}

export interface Earnings {
  tasks: number;
  steps: number;
  unpriced: number;
  amount: string;
  timedTasks: number;
  activeMs: number;
  hourly: string | null;
  roles: { role: Role; tasks: number; steps: number; amount: string }[];
}

/** One person's pay for one period. It is rounded once, on the total, so no fraction of a cent is lost on the way. */
export function earningsOf(sums: LineSum[], digits: number): Earnings {
  const count = (key: "tasks" | "steps" | "unpriced" | "timedTasks" | "activeMs"): number =>
    sums.reduce((total, sum) => total + sum[key], 0);
  const money = (key: "micros" | "timedMicros"): Micros => sums.reduce((total, sum) => total + sum[key], 0n);
  const hourly = hourlyRate(money("timedMicros"), count("activeMs"), digits);
  return {
    tasks: count("tasks"),
    steps: count("steps"),
    unpriced: count("unpriced"),
    amount: writeAmount(roundAmount(money("micros"), digits), digits),
    timedTasks: count("timedTasks"),
    activeMs: count("activeMs"),
    hourly: hourly === null ? null : writeAmount(hourly, digits),
    roles: sums
      .toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role))
      .map(({ role, tasks, steps, micros }) => ({ role, tasks, steps, amount: writeAmount(micros, digits) })),
  };
}

/** What is paid out: the sum of the people's rounded amounts. */
export function totalOf(people: { amount: string }[], digits: number): string {
  return writeAmount(
    people.reduce((total, { amount }) => total + parseAmount(amount), 0n),
    digits,
  );
}
