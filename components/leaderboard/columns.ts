import type { FigureName } from "@/lib/domain/signals/figures";
import type { Scorecard } from "@/lib/domain/signals/report";

/** Whether each is shown at first. The other figures are in a signal's detail. */
const COLUMNS: [name: FigureName, atFirst: boolean][] = [
  ["stepAccuracy", true],
  ["firstErrorAccuracy", true],
  ["strictFirstErrorAccuracy", false],
  ["processBenchF1", true],
  ["macroF1", false],
  ["kappa", false],
  ["outcomeAccuracy", true],
  ["agentAccuracy", true],
  ["mistakeStepAccuracy", true],
  ["auroc", true],
  ["brier", false],
];

/** The columns that some signal has: the main ones and the one sorted by, or all. */
export function columnsOf(cards: Scorecard[], all: boolean, sorted?: string): FigureName[] {
  const shown = COLUMNS.filter(
    ([name, atFirst]) =>
      (all || atFirst || name === sorted) && cards.some((card) => card[name].value !== null),
  );
  return shown.length > 0 ? shown.map(([name]) => name) : ["stepAccuracy"];
}

/** The two first-error figures are equal unless a prediction has gaps. */
export const strictDiffers = (card: Scorecard): boolean =>
  card.strictFirstErrorAccuracy.value !== card.firstErrorAccuracy.value;
