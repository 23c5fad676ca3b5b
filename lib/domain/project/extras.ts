/** What a project sees only once it uses it. */
export const EXTRAS = ["forks", "pairs", "samples"] as const;
export type Extra = (typeof EXTRAS)[number];

/** The step field that holds the action that should have been taken: a `Turn`, as JSON text. */
export const BETTER_KEY = "better";
