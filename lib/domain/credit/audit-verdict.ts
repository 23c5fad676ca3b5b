import type { Audit } from "./audit-schema";
import { FEWEST_GOALS } from "./audit-statistics";
import { LEVEL, type Verdict } from "./audit-terms";

/** "No better than chance" is a claim too. It takes this many runs with a resolved effect, */
const FEWEST_RUNS = 10;
/** and an interval that rules out a correlation of this size. */
const USEFUL = 0.3;

const QUALITY = "It may still be right about each step's quality, which is another question.";

type Judged = Pick<Audit, "correlation" | "shuffled" | "adjustedP">;

/** `resolvedRuns` counts the correlated runs in which some step's effect is resolved. */
export function verdictOf(
  { correlation: { value, low, high, n, clusters }, shuffled, adjustedP }: Judged,
  resolvedRuns: number,
): Pick<Audit, "verdict" | "says"> {
  const say = (verdict: Verdict, says: string): Pick<Audit, "verdict" | "says"> => ({ verdict, says });
  const unsure = (why: string): Pick<Audit, "verdict" | "says"> =>
    say("cannot-tell", `${why} That is no evidence against it.`);
  if (value === null || !shuffled || adjustedP === null) return unsure("No run has a correlation.");

  const [least, most] = [low ?? value, high ?? value];
  if (adjustedP <= LEVEL) {
    const scope = clusters < FEWEST_GOALS ? " So few goals say little about other goals." : "";
    // Shuffles take runs as independent. The interval does not, so it must clear their middle too.
    if (least > shuffled.median)
      return say(
        "supported",
        `It ranks a run's steps by their effect better than its shuffles do. That does not show that it gets their size or their quality right.${scope}`,
      );
    if (most < shuffled.median)
      return say("reversed", `It ranks the steps that hurt above those that helped. ${QUALITY}${scope}`);
    return unsure("It differs from its shuffles, but not steadily from goal to goal.");
  }
  if (n < FEWEST_RUNS || clusters < FEWEST_GOALS)
    return unsure("There are too few runs or goals to tell it from its shuffles.");
  if (resolvedRuns < Math.max(FEWEST_RUNS, n / 2))
    return unsure("Too few runs have a resolved effect, so the order of their steps may be noise.");
  if (most >= USEFUL) return unsure("The result fits both chance and a useful correlation.");
  return say("chance", `It ranks a run's steps by their effect no better than its shuffles do. ${QUALITY}`);
}
