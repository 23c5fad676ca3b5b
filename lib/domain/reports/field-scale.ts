import type { AgreementSummary, Level } from "../agreement/summary";
import type { Value } from "../cells/cell";
import { NO_SUBGOAL, sameValue } from "../cells/values";
import type { Field } from "../rubric/schema";
import type { Subgoal } from "../trajectory/subgoals";

export const isStepLabel = ({ scope, key, type }: Field): boolean =>
  scope === "step" && key === "label" && type === "ternary";

/** A count, ranges or text, which has no values to choose from. */
export const isFree = ({ type, options }: Field): boolean => type !== "subgoal" && !options;

export const levelOf = ({ type }: Field): Level =>
  type === "scale" || type === "ternary" ? "ordinal" : "nominal";

/** Versions of a rubric share a field for as long as this stays the same. */
export const signatureOf = ({ scope, key, type, options }: Field): string =>
  JSON.stringify([scope, key, type, options?.map(({ value }) => value)]);

/** Two answers as positions on the field's scale; null if either is off it. Free answers are the same (0, 0) or not. */
export function positionsOf(
  field: Field,
  subgoals: Pick<Subgoal, "id">[],
  first: Value,
  second: Value,
): [number, number] | null {
  if (isFree(field)) return [0, sameValue(first, second) ? 0 : 1];
  // Subgoal ids mean nothing across goals, so the categories are none, the first, the second and so on.
  const values: Value[] =
    field.type === "subgoal"
      ? [NO_SUBGOAL, ...subgoals.map(({ id }) => id)]
      : field.options!.map(({ value }) => value);
  const positions: [number, number] = [values.indexOf(first), values.indexOf(second)];
  return positions.includes(-1) ? null : positions;
}

const NO_CATEGORIES = {
  value: null,
  low: null,
  high: null,
  reason: "A free answer has no fixed values, so chance agreement is unknown.",
};

/** What can be said of a free answer. */
export function withoutChance(summary: AgreementSummary): AgreementSummary {
  return {
    ...summary,
    cohenKappa: NO_CATEGORIES,
    cohenKappaLinear: NO_CATEGORIES,
    cohenKappaQuadratic: NO_CATEGORIES,
    fleissKappa: NO_CATEGORIES,
    krippendorffAlpha: NO_CATEGORIES,
    gwetAc1: NO_CATEGORIES,
  };
}
