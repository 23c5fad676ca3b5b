import type { Turn } from "./turn";

// Apart from the schema, so that the browser can use it without zod.

function sortKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The turn that a step took. */
export const turnOf = ({ actions, message }: Turn): Turn => ({
  actions: actions.map(({ type, raw, args, points, target }) => ({ type, raw, args, points, target })),
  ...(message && { message }),
});

/** Equal for turns that do the same. What is said counts only where nothing is done. */
export function turnKey({ actions, message = "" }: Turn): string {
  const done = actions.map(({ type, args, raw, points, target }) => [type, args ?? raw, points, target]);
  return JSON.stringify(done.length > 0 ? done : message, sortKeys);
}
