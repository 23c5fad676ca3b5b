import { sameValue } from "../cells/values";
import type { Rubric } from "../rubric/schema";
import { NEVER, type ReviewFacts } from "./facts";
import { type PairedCell, pairedCells, type TaskHistory } from "./history";

const MAX_TOLERANCE = 4;

/** The tolerances that could matter: 0 alone, unless the rubric has a scale. */
export function tolerancesOf({ fields }: Rubric): number[] {
  const scaled = fields.some(({ type, compared }) => type === "scale" && compared !== false);
  return Array.from({ length: scaled ? MAX_TOLERANCE + 1 : 1 }, (_, tolerance) => tolerance);
}

export function differs({ field, first, second }: PairedCell, tolerance: number): boolean {
  if (field.type === "scale") return Math.abs(Number(first.value) - Number(second.value)) > tolerance;
  return !sameValue(first.value, second.value);
}

/** The lowest threshold at which `passesGate` would hold, with these cells in dispute. */
function lowestThreshold(cells: PairedCell[], disputed: PairedCell[]): number {
  if (disputed.some(({ about }) => about.scope !== "step")) return NEVER;
  const needed = (counts: (cell: PairedCell) => boolean): number =>
    Math.ceil((10_000 * disputed.filter(counts).length) / (cells.filter(counts).length || 1));
  return Math.max(
    needed(({ about }) => about.scope === "step"),
    needed(({ about }) => about.scope === "step" && about.key === "label"),
  );
}

export function drawReview({ passes, verdict, rubric, state, round }: TaskHistory): ReviewFacts | undefined {
  const [annotator, reviewer] = ["annotator", "reviewer"].map((role) =>
    passes.find((pass) => pass.role === role),
  );
  if (!annotator || !reviewer || !verdict) return undefined;
  const pathsThatAre = (wanted: string): Set<string> =>
    new Set(verdict.rows.filter(({ status }) => status === wanted).map(({ path }) => path));
  const [conceded, settled] = [pathsThatAre("conceded"), pathsThatAre("settled")];

  const cells = pairedCells(rubric, annotator.cells, reviewer.cells);
  const unsettled = cells.filter((cell) => differs(cell, 0) && !settled.has(cell.path));
  const thresholds = (open: PairedCell[]): number[] =>
    tolerancesOf(rubric).map((tolerance) =>
      lowestThreshold(
        cells,
        open.filter((cell) => differs(cell, tolerance)),
      ),
    );
  return {
    at: verdict.at,
    approved: verdict.decision === "approved",
    rounds: state === "approved" || state === "adjudication" ? round : null,
    differing: conceded.size + pathsThatAre("disagree").size,
    conceded: conceded.size,
    gate: thresholds(unsettled.filter(({ path }) => !conceded.has(path))),
    strictGate: thresholds(unsettled),
  };
}
