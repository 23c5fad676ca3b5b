import type { ProbeQuestion } from "./probe";

// Apart from the schema, so that the browser can use it without zod.

export const MOST_ARGUMENT_CHARS = 500;
export const MOST_JUDGE_PROBES = 20;

/** Equal for the same question, in whatever order its arguments come. */
export const questionKey = ({ check, args }: ProbeQuestion): string =>
  JSON.stringify([check, Object.entries(args).sort(([a], [b]) => (a < b ? -1 : 1))]);
