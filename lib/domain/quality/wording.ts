import type { Figure } from "../agreement/estimate";

export const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const whole = (value: number): string => value.toLocaleString("en");

/** What follows a figure in a sentence. */
export const evidenceFor = ({ low, high, n }: Figure): string =>
  low === null || high === null
    ? `(n = ${whole(n)})`
    : `(${percent(low)} to ${percent(high)}, n = ${whole(n)})`;

export const byName = new Intl.Collator("en", { numeric: true }).compare;
