import { asGiven } from "../cells/as-given";
import type { Cells, Marks, Value } from "../cells/cell";
import { findGaps, type Gap } from "../cells/gaps";
import { resolve, toMarks } from "../cells/resolve";
import type { Sheet } from "../cells/sheet";
import { sameValue } from "../cells/values";
import { disputed } from "./compare";
import type { Row } from "./schema";

export interface Ruling {
  path: string;
  value: Value;
  note?: string;
}

/** Whether a pass could have submitted these answers. Adopted gold may have gaps, or go on past a first error. */
function followsRules(sheet: Sheet, cells: Cells): boolean {
  const resolution = resolve(sheet, toMarks(cells));
  return (
    Object.keys(resolution.cells).length === Object.keys(cells).length &&
    Object.keys(cells).every((path) => resolution.cells[path]) &&
    !findGaps(sheet, resolution).some(({ needs }) => needs === "value")
  );
}

/** The annotator's answers with a lead's rulings in place, and whatever still needs a ruling. */
export function applyRulings(sheet: Sheet, rows: Row[], rulings: Ruling[]): { cells: Cells; gaps: Gap[] } {
  const byPath = new Map(rows.map((row) => [row.path, row]));
  const standing: Cells = {};
  // A ruling can make a cell apply that only the reviewer answered, such as a cause.
  const fallback: Cells = {};
  for (const { path, annotator, reviewer } of rows) {
    if (annotator) standing[path] = annotator;
    else if (reviewer && !path.endsWith(".independent")) fallback[path] = reviewer;
  }

  const marks: Marks = toMarks({ ...fallback, ...standing });
  const overruled: Cells = {};
  for (const { path, value, note } of rulings) {
    const row = byPath.get(path);
    const side = [row?.annotator, row?.reviewer].find((cell) => sameValue(cell?.value, value));
    marks[path] = overruled[path] = {
      value,
      note: note?.trim() ? note : side?.note,
      evidence: side?.evidence,
    };
  }

  const oneSided = rows.length > 0 && rows.every(({ reviewer }) => !reviewer);
  if (oneSided && !followsRules(sheet, standing))
    return { cells: asGiven(sheet, { ...standing, ...overruled }), gaps: [] };

  // A ruling on one step must not change, through propagation, a label that nobody ruled on.
  const loose = resolve(sheet, marks).cells;
  for (const [path, cell] of Object.entries(standing)) {
    if (cell.origin === "inherited" && marks[path]?.value === null && loose[path]?.root !== cell.root) {
      marks[path] = { ...marks[path], value: cell.value };
    }
  }

  const resolution = resolve(sheet, marks);
  const ruled = new Set(rulings.map(({ path }) => path));
  const unruled = disputed(rows)
    .filter(({ path }) => !ruled.has(path) && resolution.cells[path])
    .map(({ path }): Gap => ({
      path,
      needs: "value",
      message: "This answer is disputed and needs a ruling.",
    }));
  const unanswered = findGaps(sheet, resolution).filter(({ needs }) => needs === "value");
  return { cells: resolution.cells, gaps: [...unruled, ...unanswered] };
}
