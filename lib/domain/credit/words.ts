import { sumOf } from "../sums";
import type { CreditStatus, StepCredit } from "./terms";

export const STATUS_TITLES: Record<CreditStatus, string> = {
  helped: "Helped",
  hurt: "Hurt",
  unresolved: "Unresolved",
  unmeasured: "Unmeasured",
};

/** Over all of the step's branches. */
export const rolloutCount = ({ branches }: Pick<StepCredit, "branches">): number =>
  sumOf(branches, ({ rollouts }) => rollouts);

/** An interval that holds 0 shows that the rollouts are too few to tell, not that the step did nothing. */
export function statusWords(credit: StepCredit): string {
  return standingOf({ ...credit, rollouts: rolloutCount(credit) });
}

export function standingOf(credit: Pick<StepCredit, "status" | "promise"> & { rollouts: number }): string {
  const { status, promise, rollouts } = credit;
  if (status === "unresolved") return `Unresolved at ${rollouts.toLocaleString("en")} rollouts`;
  if (status !== "unmeasured") return STATUS_TITLES[status];
  return `Unmeasured: ${promise === null ? "no rollout of the recorded action" : "no alternative"}`;
}

/** Two decimals, or two digits of a number too small for that, so that only 0 reads as 0. */
export function returnWords(value: number): string {
  const size = Math.abs(value);
  return `${value < 0 ? "−" : ""}${size > 0 && size < 0.005 ? size.toPrecision(2) : size.toFixed(2)}`;
}

export const effectWords = (value: number): string => `${value > 0 ? "+" : ""}${returnWords(value)}`;

export const intervalWords = ([low, high]: [number, number]): string =>
  `${effectWords(low)} to ${effectWords(high)}`;
