import { findField } from "../rubric/fields";
import type { Cell, Cells } from "./cell";
import { independentPath, labelPath, parsePath } from "./path";
import { type Label, propagate } from "./propagation";
import { accepts, questionAt, type Sheet } from "./sheet";

/** A cell that the rubric cannot hold. It is named without its step or value, which would show the label. */
export interface Misfit {
  field: string;
  cause: "unknown" | "value";
}

function fieldName(path: string): string {
  const cell = parsePath(path);
  if (cell?.scope === "step") return `steps.*.${cell.key}`;
  return cell?.scope === "subgoal" ? `subgoals.*.${cell.key}` : path;
}

export function sortByFit(sheet: Sheet, given: Cells): { fitting: Cells; misfits: Misfit[] } {
  const fitting: Cells = {};
  const misfits: Misfit[] = [];
  for (const [path, cell] of Object.entries(given)) {
    const field = questionAt(sheet, path)?.field;
    if (field && accepts(sheet, field, cell.value)) fitting[path] = cell;
    else misfits.push({ field: fieldName(path), cause: field ? "value" : "unknown" });
  }
  return { fitting, misfits };
}

/**
 * Answers that were not made under this sheet's rules. Each label counts as marked and is given its
 * origin and root, but none is added, changed or removed, whatever the propagation policy.
 */
export function asGiven(sheet: Sheet, given: Cells): Cells {
  const cells = { ...given };
  if (findField(sheet.rubric, "step", "label")?.type !== "ternary") return cells;
  const marks = sheet.reasoned.map((_, step) => ({
    label: (given[labelPath(step)]?.value ?? null) as Label | null,
    independent: given[independentPath(step)]?.value === true,
  }));
  propagate(marks, sheet.propagation === "none" ? "none" : "propagate").forEach(({ origin, root }, step) => {
    const cell = given[labelPath(step)];
    if (!cell) return;
    const { root: earlier, ...mark } = cell;
    cells[labelPath(step)] = { ...mark, origin: origin as Cell["origin"], ...(root !== null && { root }) };
  });
  return cells;
}
