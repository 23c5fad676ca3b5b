import { findField, optionsOf, targetField } from "../fields";
import type { Condition, Field, Rubric, Scope } from "../schema";
import { RUBRIC_LIMITS as LIMITS } from "../types";
import { checkCount, type Report } from "./problem";

function whyNot(rubric: Rubric, scope: Scope, readable: Field[], condition: Condition): string | null {
  if ("stepHas" in condition) return scope === "step" ? null : "Only a step has reasoning.";
  if ("noStepWith" in condition) {
    if (scope !== "subgoal") return "Only a subgoal has steps that target it.";
    if (!targetField(rubric)) return "This needs a step field that picks one of the subgoals.";
    const flag = findField(rubric, "step", condition.noStepWith);
    return flag?.type === "boolean" ? null : `There is no yes-or-no step field “${condition.noStepWith}”.`;
  }

  const field = findField(rubric, scope, condition.field);
  if (!field) return `There is no ${scope} field “${condition.field}”.`;
  if (!readable.includes(field))
    return `A field can depend only on one above it, which “${field.label}” is not.`;
  if (field.type === "ranges") return "Nothing can depend on ranges of steps.";
  if (field.type === "action") return "Nothing can depend on a better action.";

  const offered = optionsOf(field, []).map(({ value }) => value);
  const named = "in" in condition ? condition.in : condition.notIn;
  const stray = named.find((value) => !offered.includes(value));
  if (stray !== undefined) return `“${field.label}” has no value ${JSON.stringify(stray).slice(0, 50)}.`;
  if ("in" in condition) return named.length > 0 ? null : "Tick at least one value.";
  return field.options?.every(({ value }) => named.includes(value))
    ? "This rules out every value, so it never holds."
    : null;
}

/** `readable` are the fields that are answered by the time the conditions are tested. */
export function checkConditions(
  report: Report,
  rubric: Rubric,
  scope: Scope,
  readable: Field[],
  conditions: Condition[] = [],
): void {
  checkCount(report, conditions, LIMITS.conditions, "conditions");
  conditions.forEach((condition, index) => {
    const reason = whyNot(rubric, scope, readable, condition);
    if (reason) report(reason, index);
  });
}
