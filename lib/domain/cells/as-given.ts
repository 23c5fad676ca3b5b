import { hasStepLabel } from "../rubric/fields";
import { asksForMistake, MISTAKE_PATHS, mistakeOf } from "../rubric/mistake";
import { whyNotTurn } from "../turns/check";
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

/** A set that marks its mistake with a -1, for a rubric that asks for it in run fields instead. */
function withMistakeNamed(sheet: Sheet, given: Cells): Cells {
  const wanted = asksForMistake(sheet.rubric) && !hasStepLabel(sheet.rubric) && !given[MISTAKE_PATHS.step];
  const mistake = wanted && mistakeOf(given, sheet.reasoned.length);
  if (!mistake) return given;
  const { [labelPath(mistake.step)]: marked, ...rest } = given;
  return {
    ...rest,
    [MISTAKE_PATHS.step]: { value: mistake.step },
    ...(mistake.reason && { [MISTAKE_PATHS.reason]: { value: mistake.reason } }),
  };
}

export function sortByFit(sheet: Sheet, given: Cells): { fitting: Cells; misfits: Misfit[] } {
  const fitting: Cells = {};
  const misfits: Misfit[] = [];
  for (const [path, cell] of Object.entries(withMistakeNamed(sheet, given))) {
    const field = questionAt(sheet, path)?.field;
    const fits =
      field?.type === "action" ? !whyNotTurn(cell.value) : field && accepts(sheet, field, cell.value);
    if (fits) fitting[path] = cell;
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
  if (!hasStepLabel(sheet.rubric)) return cells;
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
