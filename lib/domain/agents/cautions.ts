import type { Figure } from "../agreement/estimate";
import { type PolicyName, policyTitle } from "./names";

type Policy = PolicyName & { id: string } & Record<
    "outcome" | "subgoalsMet" | "correctSteps" | "runLength",
    Figure
  >;

export interface Caution {
  policy: string;
  kind: "quits-early" | "fails-cleanly";
  text: string;
}

/** A share of correct steps that a reader would take for a good agent's. */
const LOOKS_GOOD = 0.8;

/** Whether the 95% interval of `a - b` lies under 0, built from the two figures' own intervals (Zou and Donner's MOVER). */
function isLower(a: Figure, b: Figure): boolean {
  if (a.value === null || b.value === null || Math.min(a.clusters, b.clusters) < 2) return false;
  // A mean on which every goal agrees has no spread.
  return b.value - a.value > Math.hypot((a.high ?? a.value) - a.value, b.value - (b.low ?? b.value));
}

const percent = ({ value }: Figure): string => `${Math.round(value! * 100)}%`;
const steps = ({ value }: Figure): string => value!.toFixed(1);

function quitsEarly(policy: Policy, other: Policy): string | null {
  const [own, theirs] = [policy.correctSteps.value, other.correctSteps.value];
  if (own === null || theirs === null || own < theirs || !isLower(policy.runLength, other.runLength))
    return null;
  const completion = policy.outcome.value === null ? "subgoalsMet" : "outcome";
  if (!isLower(policy[completion], other[completion])) return null;
  const does = completion === "outcome" ? "succeeds in fewer runs" : "meets fewer subgoals";
  return (
    `${policyTitle(policy)} looks good on correct steps because it stops early. ` +
    `It has ${percent(policy.correctSteps)} correct against the ${percent(other.correctSteps)} of ${policyTitle(other)}, ` +
    `but takes ${steps(policy.runLength)} steps a run against ${steps(other.runLength)}, ` +
    `and ${does}: ${percent(policy[completion])} against ${percent(other[completion])}.`
  );
}

/** Where the share of correct steps would mislead. Each needs the intervals' support. */
export function cautionsFor(policies: Policy[]): Caution[] {
  const bestFirst = policies.toSorted((a, b) => (b.outcome.value ?? 0) - (a.outcome.value ?? 0));
  return policies.flatMap((policy): Caution[] => {
    const text = bestFirst.map((other) => quitsEarly(policy, other)).find(Boolean);
    if (text) return [{ policy: policy.id, kind: "quits-early", text }];
    const { correctSteps, outcome, runLength } = policy;
    if ((correctSteps.value ?? 0) < LOOKS_GOOD || (outcome.high ?? 1) >= 0.5) return [];
    return [
      {
        policy: policy.id,
        kind: "fails-cleanly",
        text:
          `${policyTitle(policy)} gets ${percent(correctSteps)} of its steps right, yet only ${percent(outcome)} of its runs succeed. ` +
          `Its runs take ${steps(runLength)} steps: check whether it stops before the work is done.`,
      },
    ];
  });
}
