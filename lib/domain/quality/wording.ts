import type { Figure } from "../agreement/estimate";
import { number } from "../wording";

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** What follows a figure in a sentence. */
export const evidenceFor = ({ low, high, n }: Figure): string =>
  low === null || high === null
    ? `(n = ${number(n)})`
    : `(${percent(low)} to ${percent(high)}, n = ${number(n)})`;

export const byName = new Intl.Collator("en", { numeric: true }).compare;
