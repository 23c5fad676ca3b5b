export const sumOf = <Item>(items: readonly Item[], term: (item: Item) => number): number =>
  items.reduce((total, item) => total + term(item), 0);

export const sum = (values: readonly number[]): number => sumOf(values, (value) => value);

/** NaN for no values. */
export const meanOf = (values: readonly number[]): number => sum(values) / values.length;

/** Over n - 1, so NaN for a single value. */
export function sampleVariance(values: readonly number[]): number {
  const mean = meanOf(values);
  return sumOf(values, (value) => (value - mean) ** 2) / (values.length - 1);
}
