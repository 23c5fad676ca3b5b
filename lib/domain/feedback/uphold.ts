import type { Cells } from "../cells/cell";
import type { Gap } from "../cells/gaps";
import { independentPath, parsePath } from "../cells/path";
import type { Sheet } from "../cells/sheet";
import { applyRulings, type Ruling } from "../review/adjudicate";
import { compare } from "../review/compare";
import type { Overturned } from "./overturned";

/**
 * Gold with an appeal upheld: the appellant's answer in the cell and its followers, and in any cell
 * that this makes apply. `gaps` names those of the latter that the appellant did not answer either.
 */
export function uphold(
  sheet: Sheet,
  gold: Cells,
  theirs: Cells,
  { path, followers }: Pick<Overturned, "path" | "followers">,
  reply: string,
): { cells: Cells; ruled: string[]; gaps: Gap[] } {
  const rows = compare(sheet, gold, {}, { tolerance: 0 });
  const rulings = new Map<string, Ruling>();
  const take = (each: string, note = theirs[each]?.note): boolean => {
    const cell = theirs[each];
    if (!cell || rulings.has(each)) return false;
    rulings.set(each, { path: each, value: cell.value, note });
    return true;
  };

  take(path, reply);
  for (const follower of followers) take(follower);
  const cell = parsePath(path);
  if (cell?.scope === "step" && cell.key === "label") take(independentPath(cell.step));

  for (;;) {
    const { cells, gaps } = applyRulings(sheet, rows, [...rulings.values()]);
    if (gaps.filter((gap) => take(gap.path)).length === 0) return { cells, ruled: [...rulings.keys()], gaps };
  }
}
