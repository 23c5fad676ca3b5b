const ids = new WeakMap<object, number>();
let last = 0;

/** A key for React that lasts through edits and moves, so that the focus does too. A rubric has none of its own. */
export function idOf(item: object): number {
  if (!ids.has(item)) ids.set(item, ++last);
  return ids.get(item) ?? 0;
}

export function edited<T extends object>(item: T, change: Partial<T>): T {
  const next = { ...item, ...change };
  ids.set(next, idOf(item));
  return next;
}

export function swapped<T>(list: T[], one: T, other: T): T[] {
  return list.map((item) => (item === one ? other : item === other ? one : item));
}
