import { type Fold, foldsOf } from "@/components/comparison/rows";
import type { Cells, Value } from "@/lib/domain/cells/cell";
import { allQuestions, type Sheet } from "@/lib/domain/cells/sheet";
import { applyRulings, type Ruling } from "@/lib/domain/review/adjudicate";
import type { Row } from "@/lib/domain/review/schema";

export type Picks = Record<string, Value>;

export interface Docket {
  /** What approving would make gold. */
  cells: Cells;
  /** The cells that still need a ruling. */
  open: Set<string>;
  /** The disputed cells and those that a ruling makes apply; with one side, every cell. */
  main: Row[];
  folds: Fold[];
}

export function docketOf(sheet: Sheet, rows: Row[], picks: Picks, oneSided: boolean): Docket {
  const { cells, gaps } = applyRulings(
    sheet,
    rows,
    Object.entries(picks).map(([path, value]) => ({ path, value })),
  );
  const open = new Set(gaps.map(({ path }) => path));
  const given = new Map(rows.map((row) => [row.path, row]));
  const main: Row[] = [];
  const rest: Row[] = [];
  for (const { path, field } of allQuestions(sheet)) {
    const row = given.get(path);
    const arises = open.has(path) || (!row?.annotator && cells[path] && !field.optional);
    if (arises || (row && (oneSided || row.status === "disagree"))) {
      main.push(row ?? { path, annotator: null, reviewer: null, status: "uncompared" });
    } else if (row) rest.push(row);
  }
  return { cells, open, main, folds: foldsOf(rest) };
}

/** A note on a cell that was left as it stands is a ruling for that answer. */
export function rulingsOf(cells: Cells, picks: Picks, notes: Record<string, string>): Ruling[] {
  return Object.entries(cells).flatMap(([path, { value }]) => {
    const note = notes[path]?.trim() || undefined;
    return path in picks || note ? [{ path, value, note }] : [];
  });
}
