import { sumOf } from "../sums";

/** How many tasks of a bulk action were left alone, by reason. */
export type Skipped = { reason: string; count: number }[];

export function addSkipped(skipped: Skipped, reason: string, count = 1): void {
  const known = skipped.find((each) => each.reason === reason);
  if (known) known.count += count;
  else if (count > 0) skipped.push({ reason, count });
}

export const countSkipped = (skipped: Skipped): number => sumOf(skipped, ({ count }) => count);
