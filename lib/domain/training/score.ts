import { isOver } from "../review/gate";
import type { Share, Tally } from "../review/schema";
import { sumOf } from "../sums";
import type { TrainingRules } from "./rules";

export interface Marked {
  tally: Tally;
  at: Date;
}

const pooled = (shares: Share[]): Share => ({
  differing: sumOf(shares, ({ differing }) => differing),
  compared: sumOf(shares, ({ compared }) => compared),
});

/** Each task's cells, or its step labels alone where those are worse overall, so that easy fields cannot dilute a score. */
export function scoredShares(tallies: Tally[]): Share[] {
  const cells = tallies.map(({ steps, task }) => pooled([steps, task]));
  const labels = tallies.map((tally) => tally.labels);
  const [ofCells, ofLabels] = [pooled(cells), pooled(labels)];
  return ofLabels.differing * ofCells.compared > ofCells.differing * ofLabels.compared ? labels : cells;
}

export const scoreOf = (tallies: Tally[]): Share => pooled(scoredShares(tallies));

/** A score exactly at the bar meets it. */
export function meetsBar(tallies: Tally[], percent: number): boolean {
  return !isOver(scoreOf(tallies), 100 - percent);
}

type CheckRules = Pick<TrainingRules, "checkWindow" | "checkBarPercent">;

/** Checks are given oldest first. Nobody is judged on less than a full window. */
export function failsChecks(checks: Marked[], { checkWindow, checkBarPercent }: CheckRules): boolean {
  const window = checks.slice(-checkWindow).map(({ tally }) => tally);
  return window.length === checkWindow && !meetsBar(window, checkBarPercent);
}

/** The last good check before the window's first bad one, or null where no good check came before it. */
export function lastGoodCheck(checks: Marked[], { checkWindow, checkBarPercent }: CheckRules): Date | null {
  const good = ({ tally }: Marked): boolean => meetsBar([tally], checkBarPercent);
  const firstBad = checks.findIndex((check, index) => index >= checks.length - checkWindow && !good(check));
  return checks.slice(0, firstBad < 0 ? undefined : firstBad).findLast(good)?.at ?? null;
}
