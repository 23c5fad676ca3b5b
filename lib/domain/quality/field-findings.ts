import type { PairTable } from "../agreement/pair-table";
import { studentTail } from "../agreement/student-t";
import { isFree, isStepLabel } from "../reports/field-scale";
import { summaryOf, tableFor } from "./agreement-report";
import { FALSE_ALARM_CHANCE } from "./alarms";
import { type PooledField, titleOf, valuesOf } from "./fields";
import { type Finding, type Reason, reason } from "./schema";
import type { Selection } from "./selection";
import { eachAnswer, type View } from "./view";
import { evidenceFor, percent } from "./wording";
import { eachGoal, type Work } from "./work";

/** Krippendorff's least alpha for tentative conclusions. A rare value drags alpha down, so percent must be low too. */
const TENTATIVE_ALPHA = 0.667;
const LOW_AGREEMENT = 0.85;
/** Two values are confused when they split this share of all answers, and this share of the times that the rarer is chosen. */
const MANY_SPLITS = 0.1;
const OFTEN_SWAPPED = 1 / 3;
const MOST_CONFUSIONS = 3;

interface Case {
  view: View;
  pooled: PooledField;
  table: PairTable;
  selection: Selection;
  tolerance: number;
  /** The chance of a false alarm that each of this field's two kinds of test may take. */
  chance: number;
}

function lowAgreement({ pooled: { field }, table, selection, chance, tolerance }: Case): Reason[] {
  // A lead who allows near misses has said that exact agreement is not the aim.
  if (isFree(field) || (field.type === "scale" && tolerance > 0)) return [];
  const { high } = table.agreed().share(undefined, (degrees) => studentTail(chance, degrees));
  if (high === null || high >= LOW_AGREEMENT) return [];
  const alpha = summaryOf(table, field).krippendorffAlpha;
  if (alpha.high === null || alpha.high >= TENTATIVE_ALPHA) return [];
  const agreed = table.agreed().share();
  const [value, low, upper] = [alpha.value!, alpha.low!, alpha.high].map((each) =>
    each.toFixed(2).replace("-", "−"),
  );
  const text = `Two people agree on ${percent(agreed.value!)} of answers ${evidenceFor(agreed)}. Alpha is ${value} (${low} to ${upper}), where 0.67 is the usual minimum.`;
  return [reason(text, selection)];
}

function confusions({ view, pooled: { field }, table, selection, chance, tolerance }: Case): Reason[] {
  if (!field.options || field.options.length < 3) return [];
  const values = valuesOf(field, view.mostSubgoals);
  const apart = (first: number, second: number): boolean =>
    field.type !== "scale" ||
    Math.abs(Number(field.options![first]!.value) - Number(field.options![second]!.value)) > tolerance;
  const chosen = (value: number): number =>
    values.reduce((sum, _, other) => sum + table.count(value, other) + table.count(other, value), 0);
  const pairs = values.flatMap((_, second) =>
    Array.from({ length: second }, (__, first) => ({ first, second })),
  );

  return pairs
    .filter(({ first, second }) => {
      const sums = table.swapped(first, second);
      const { low } = sums.share(undefined, (degrees) => studentTail(chance / pairs.length, degrees));
      if (low === null || low <= MANY_SPLITS || !apart(first, second)) return false;
      const splits = table.count(first, second) + table.count(second, first);
      return splits >= OFTEN_SWAPPED * Math.min(chosen(first), chosen(second));
    })
    .slice(0, MOST_CONFUSIONS)
    .map(({ first, second }) => {
      const split = table.swapped(first, second).share();
      const text = `One person chose “${values[first]}” and the other “${values[second]}” on ${percent(split.value!)} of answers ${evidenceFor(split)}.`;
      return reason(text, { ...selection, first, second, either: true });
    });
}

/** Where the rubric needs fixing. The pairs of the people in `without` are left out, so that it is not blamed for them. */
export function* fieldFindings(view: View, without: string[], tolerance: number): Work<Finding[]> {
  const tables = view.fields.all.map(({ field }) => tableFor(view, field));
  const absent = new Set(without);
  yield* eachGoal(view.goals, (tasks, goal) =>
    eachAnswer(view, tasks, ({ passes }, pair, field, first, second, times, inherited) => {
      if (absent.has(passes[pair.first]!.user) || absent.has(passes[pair.second]!.user)) return;
      tables[field]!.add(goal, first, second, times - inherited);
    }),
  );

  const chance = FALSE_ALARM_CHANCE / (2 * tables.length);
  const findings: Finding[] = [];
  for (const [index, pooled] of view.fields.all.entries()) {
    const selection: Selection = {
      of: "answers",
      field: pooled.id,
      inherited: isStepLabel(pooled.field) ? false : undefined,
      without: without.join() || undefined,
    };
    const tested = { view, pooled, table: tables[index]!, selection, tolerance, chance };
    const [low, confused] = [lowAgreement(tested), confusions(tested)];
    yield;
    if (low.length + confused.length === 0) continue;
    const aside =
      without.length > 0 ? " The people singled out for their labels are left out of these figures." : "";
    findings.push({
      kind: "field",
      subject: pooled.id,
      title: `People ${low.length > 0 ? "often disagree on" : "confuse the values of"} “${titleOf(pooled)}”`,
      reasons: [...low, ...confused],
      advice: `Sharpen ${confused.length > 0 ? "the line between those values" : "its question and definitions"} in the rubric, or add examples to the guidelines.${aside}`,
    });
  }
  return findings;
}
