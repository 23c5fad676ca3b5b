/** With two steps, a correlation is only ever 1 or -1. */
export const FEWEST_STEPS = 3;
export const LEVEL = 0.05;

export const VERDICTS = ["supported", "reversed", "chance", "cannot-tell"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Why a forked run has no correlation. The first that holds is the one counted. */
export const LEFT_OUT = {
  fewMeasured: `with fewer than ${FEWEST_STEPS} measured steps`,
  noValues: `where it rates fewer than ${FEWEST_STEPS} measured steps`,
  sameEffect: "where every step has the same effect",
  sameValue: "where it gives every step the same value",
} as const;
export type LeftOut = keyof typeof LEFT_OUT;
