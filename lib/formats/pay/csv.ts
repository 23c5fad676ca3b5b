import { type Options, stringify } from "csv-stringify/sync";
import type { Earnings } from "@/lib/domain/pay/earnings";
import { ROLES } from "@/lib/domain/project/roles";

type Cell = string | number | null;

// Quotes also keep a cell whole in a spreadsheet that splits on semicolons or tabs.
const options: Options = { record_delimiter: "windows", escape_formulas: true, quoted_string: true };

interface Period {
  number: number;
  from: string | null;
  until: string;
  currency: string;
}

interface Person {
  name: string;
  email: string;
}

interface Line {
  taskId: string;
  trajectoryId: string;
  role: string;
  steps: number;
  approvedAt: string;
  activeMs: number | null;
  rate: { amount: string; per: string } | null;
  amount: string | null;
}

/** Without the byte-order mark, Excel does not read UTF-8. */
const header = (names: string[]): string => stringify([names], { record_delimiter: "windows", bom: true });

export function peopleCsv(period: Period, people: (Person & { earnings: Earnings })[]): string {
  const names = [
    ...["period", "from", "until", "name", "email", "currency", "amount", "tasks", "steps"],
    ...ROLES.map((role) => `${role}_tasks`),
    ...["timed_tasks", "active_hours", "hourly_rate"],
  ];
  const rows = people.map(({ name, email, earnings }): Cell[] => [
    ...[period.number, period.from, period.until, name, email, period.currency],
    ...[earnings.amount, earnings.tasks, earnings.steps],
    ...ROLES.map((role) => earnings.roles.find((each) => each.role === role)?.tasks ?? 0),
    earnings.timedTasks,
    earnings.timedTasks > 0 ? Math.round(earnings.activeMs / 360) / 10_000 : null,
    earnings.hourly,
  ]);
  return header(names) + stringify(rows, options);
}

export const linesHeader = (): string =>
  header([
    ...["period", "name", "email", "task_id", "trajectory_id", "role", "approved_at", "steps"],
    ...["rate", "per", "currency", "amount", "active_seconds"],
  ]);

export function linesCsv(period: Period, { name, email }: Person, lines: Line[]): string {
  const rows = lines.map((line): Cell[] => [
    ...[period.number, name, email, line.taskId, line.trajectoryId, line.role, line.approvedAt, line.steps],
    ...[line.rate?.amount ?? null, line.rate?.per ?? null, period.currency, line.amount],
    line.activeMs === null ? null : line.activeMs / 1000,
  ]);
  return stringify(rows, options);
}
