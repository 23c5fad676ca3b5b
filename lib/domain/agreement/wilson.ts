export const Z_95 = 1.959963984540054;

export interface Interval {
  low: number;
  high: number;
}

/** The Wilson score interval of a proportion, at 95% unless told otherwise. Counts may be fractional. */
export function wilsonInterval(successes: number, n: number, critical = Z_95): Interval | null {
  if (n <= 0) return null;
  const pull = critical ** 2;
  const centre = (successes + pull / 2) / (n + pull);
  const margin = (critical * Math.sqrt((successes * (n - successes)) / n + pull / 4)) / (n + pull);
  return { low: successes === 0 ? 0 : centre - margin, high: successes === n ? 1 : centre + margin };
}
