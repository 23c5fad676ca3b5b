import { STATUS_WORDS } from "@/components/forks/effect-bar";
import type { BranchView, StepEffect } from "@/lib/contracts/forks";
import { returnWords, standingOf } from "@/lib/domain/credit/words";
import { describeTurn } from "@/lib/domain/turns/describe";

export function standingWords(effect: StepEffect): string {
  const { status } = effect;
  if (status === "failed" || status === "pending") return STATUS_WORDS[status].label;
  return standingOf({ ...effect, status });
}

export const KIND_WORDS: Record<BranchView["kind"], string> = {
  factual: "Recorded",
  sampled: "Sampled",
  given: "Given",
  uploaded: "Uploaded",
};

export const actionWords = ({ turn, name }: BranchView): string => (turn ? describeTurn(turn) : name);

const MOST_LISTED = 4;

/** Such as "3 × 0.00, 5 × 1.00", or their range where they take many values. */
export function returnsWords({ returns }: BranchView): string {
  const values = [...new Set(returns)].sort((a, b) => a - b);
  if (values.length > MOST_LISTED)
    return `${returns.length} from ${returnWords(values[0]!)} to ${returnWords(values.at(-1)!)}`;
  return values
    .map((value) => `${returns.filter((each) => each === value).length} × ${returnWords(value)}`)
    .join(", ");
}
