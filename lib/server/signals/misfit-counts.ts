import type { Misfits } from "@/lib/contracts/signals";
import type { Misfit } from "@/lib/domain/cells/as-given";

const LISTED = 20;

/** The names come from imported files, so their number and length are bounded. */
export function countMisfits(counts: Misfits, misfits: Misfit[]): void {
  for (const { cause, field: name } of misfits) {
    const find = (field: string): Misfits[number] | undefined =>
      counts.find((each) => each.field === field && each.cause === cause);
    const clipped = name.slice(0, 80).toWellFormed();
    const field = counts.length < LISTED || find(clipped) ? clipped : "other";
    const count = find(field);
    if (count) count.cells++;
    else counts.push({ field, cause, cells: 1 });
  }
}
