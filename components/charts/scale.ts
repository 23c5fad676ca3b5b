export type Range = readonly [low: number, high: number];
export type Format = (value: number) => string;

/** A line drawn across a chart to compare with. */
export interface Reference {
  value: number;
  label: string;
}

/** Where a value lies in a range, as a CSS percentage. */
export const place = (value: number, [low, high]: Range): string =>
  `${(100 * Math.min(1, Math.max(0, (value - low) / (high - low || 1)))).toFixed(2)}%`;

/** About four round values that take in the range, from the lowest up. */
export function ticksOver([low, high]: Range, smallestStep = 0): number[] {
  const rough = Math.max((high - low) / 4, smallestStep) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const last = Math.max(first + 1, Math.ceil(high / step - 1e-9));
  return Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(12)),
  );
}

/** For shares near the top: from a whole tenth below the lowest of them, up to 1. */
export function rangeOfShares(shares: (number | null | undefined)[]): Range {
  const lowest = shares.reduce<number>((least, share) => Math.min(least, share ?? 1), 0.8);
  return [Math.floor(lowest * 10) / 10, 1];
}
