import type { Estimate } from "../agreement/estimate";
import { type RatedItem, summarizeAgreement } from "../agreement/summary";
import type { Cells } from "../cells/cell";
import { questionAt, type Sheet } from "../cells/sheet";
import { sameValue } from "../cells/values";
import type { Row } from "./schema";

export interface OverlappedRun {
  goalId: string;
  sheet: Sheet;
  rows: Row[];
  answers: Cells[];
}

export interface FieldDifferences {
  label: string;
  n: number;
  differing: number;
  agreement: Estimate;
}

/** Where several people's answers part, field by field, with the share of pairs of them that agree. */
export function differencesByField(runs: OverlappedRun[]): FieldDifferences[] {
  const fields = new Map<string, { label: string; items: RatedItem[]; differing: number }>();
  const counted = new Set<string>();
  for (const { goalId, sheet, rows, answers } of runs) {
    for (const { path, status } of rows) {
      const field = questionAt(sheet, path)?.field;
      // A person answers a goal's cells once, whatever its runs.
      if (!field || status === "uncompared" || (field.scope === "goal" && counted.has(goalId))) continue;
      const name = `${field.scope}.${field.key}`;
      const entry = fields.get(name) ?? { label: field.label, items: [], differing: 0 };
      fields.set(name, entry);
      const values = answers.flatMap((cells) => (cells[path] ? [cells[path].value] : []));
      // Plain agreement needs only to know which answers are the same.
      const ratings = values.map((value) => values.findIndex((other) => sameValue(value, other)));
      entry.items.push({ cluster: goalId, ratings });
      if (ratings.some((rating) => rating > 0)) entry.differing++;
    }
    counted.add(goalId);
  }
  const scale = [...Array(Math.max(2, ...runs.map(({ answers }) => answers.length))).keys()];
  return [...fields.values()].map(({ label, items, differing }) => ({
    label,
    n: items.length,
    differing,
    agreement: summarizeAgreement(items, { scale, level: "nominal" }).percent,
  }));
}
