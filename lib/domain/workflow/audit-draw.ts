/** Draws one in `oneIn` of the pool, rounding up. `below(n)` gives a random whole number under n. */
export function drawAudits<T>(pool: T[], oneIn: number, below: (n: number) => number): T[] {
  const left = [...pool];
  return Array.from({ length: Math.ceil(pool.length / oneIn) }).flatMap(() =>
    left.splice(below(left.length), 1),
  );
}
