import { describeValue, findField } from "@/lib/domain/rubric/fields";
import type { Condition, Rubric, Scope } from "@/lib/domain/rubric/schema";

/** Completes "Asked when …". */
export function describeConditions(rubric: Rubric, scope: Scope, conditions: Condition[]): string {
  const parts = conditions.map((condition) => {
    if ("stepHas" in condition) return "the step has reasoning";
    if ("noStepWith" in condition)
      return `no step on it has ${findField(rubric, "step", condition.noStepWith)?.label ?? condition.noStepWith}`;
    const field = findField(rubric, scope, condition.field);
    const values = "in" in condition ? condition.in : condition.notIn;
    const named = values
      .map((value) => (field ? describeValue(field, value, []) : String(value)))
      .join(" or ");
    const test = "in" in condition ? `is ${named}` : named ? `is not ${named}` : "is answered";
    return `${field?.label ?? condition.field} ${test}`;
  });
  return parts.join(" and ");
}
