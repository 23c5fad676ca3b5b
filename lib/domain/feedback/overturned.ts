import type { Cell, Cells } from "../cells/cell";
import type { Sheet } from "../cells/sheet";
import { compare, disputed } from "../review/compare";

/** An answer of one person's from which gold differs. */
export interface Overturned {
  path: string;
  mine: Cell;
  final: Cell;
  /** Only their blind answer differs: they changed it in rework. */
  reworked: boolean;
  /** It is a better action, which the reviewer rejected. */
  rejected?: boolean;
  /** The later labels that differ only because this one does. */
  followers: string[];
}

export interface Submitted {
  blind: Cells;
  latest: Cells;
}

/** Of two labels that differ, at most one is an error. This names that error's chain. */
function chainOf({ mine, final, reworked }: Overturned): string | undefined {
  const erring = [mine, final].find(({ value, root }) => value === -1 && root !== undefined);
  return erring && `${reworked} ${erring === mine} ${erring.root}`;
}

function differences(
  sheet: Sheet,
  { blind, latest }: Submitted,
  gold: Cells,
  tolerance: number,
): Overturned[] {
  const standing = disputed(compare(sheet, latest, gold, { tolerance }));
  const stillMine = Object.fromEntries(standing.map(({ path }) => [path, latest[path]])) as Cells;
  return disputed(compare(sheet, { ...blind, ...stillMine }, gold, { tolerance })).flatMap(
    ({ path, annotator: mine, reviewer: final }) =>
      mine && final ? [{ path, mine, final, reworked: !stillMine[path], followers: [] }] : [],
  );
}

/** In the order of answering. A label that follows from an error folds under it, unless gold gives it a reason of its own. */
export function findOverturned(
  sheet: Sheet,
  submitted: Submitted,
  gold: Cells,
  tolerance: number,
): Overturned[] {
  const heads = new Map<string | undefined, Overturned>();
  return differences(sheet, submitted, gold, tolerance).filter((each) => {
    const chain = chainOf(each);
    const head = heads.get(chain);
    if (head && (!each.final.note || each.final.note === head.final.note)) {
      head.followers.push(each.path);
      return false;
    }
    if (chain && !head) heads.set(chain, each);
    return true;
  });
}
