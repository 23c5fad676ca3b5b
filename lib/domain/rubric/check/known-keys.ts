import { findField } from "../fields";
import type { Field, Rubric } from "../schema";
import { type FieldType, TYPE_NAMES } from "../types";
import type { Report } from "./problem";

// Propagation, the process score and the training formats find these fields by key.

const KNOWN = new Map<string, [role: string, ...types: FieldType[]]>([
  ["step.label", ["the step label, which errors propagate through", "ternary"]],
  ["step.independent", ["the flag that sets a step apart from an open error", "boolean"]],
  ["subgoal.status", ["what the process score counts", "choice"]],
  ["run.result", ["the final result in exports", "ternary", "boolean"]],
  ["run.outcome", ["the final result in exports", "ternary", "boolean"]],
  ["run.mistakeStep", ["the decisive step in exports", "step"]],
  ["run.mistakeAgent", ["the responsible agent in exports", "agent"]],
  ["run.mistakeReason", ["the reason for a failure in exports", "text"]],
]);

export const meaningOfKey = (scope: Field["scope"], key: string): string | undefined =>
  KNOWN.get(`${scope}.${key}`)?.[0];

function checkLabel(report: Report, { options, appliesWhen, optional, compared }: Field): void {
  if (![1, -1].every((wanted) => options?.some(({ value }) => value === wanted)))
    report("The step label needs the values 1 and -1. Only 0 can be left out.", "options");
  if (appliesWhen?.length) report("The step label is asked of every step.", "appliesWhen");
  if (optional) report("The step label cannot be optional.", "optional");
  if (compared === false) report("The gate always compares the step label.", "compared");
}

/** The workspace shows it as a flag on the label, with no place for a note. */
function checkIndependent(report: Report, rubric: Rubric, field: Field): void {
  if (!findField(rubric, "step", "label"))
    report(
      "“independent” belongs to the step label, which this rubric lacks. Remove it, or choose another key.",
      "key",
    );
  if (!field.optional) report("The independent flag must be optional.", "optional");
  if (field.compared !== false) report("The independent flag is never compared.", "compared");
  if (field.appliesWhen?.length) report("The independent flag takes no conditions.", "appliesWhen");
  if (field.routine !== undefined) report("The independent flag has no routine answer.", "routine");
  if (field.options?.some(({ note }) => note !== undefined))
    report("The independent flag cannot ask for a note.", "options");
}

export function checkKnownKey(report: Report, rubric: Rubric, field: Field): void {
  const name = `${field.scope}.${field.key}`;
  const known = KNOWN.get(name);
  if (!known) return;
  const [role, ...types] = known;
  if (!types.includes(field.type)) {
    const wanted = types.map((type) => `“${TYPE_NAMES[type]}” (${type})`).join(" or ");
    return report(
      `“${field.key}” is ${role}, so its type must be ${wanted}. Change the type or the key.`,
      "key",
    );
  }
  if (name === "step.label") checkLabel(report, field);
  if (name === "step.independent") checkIndependent(report, rubric, field);
  if (
    name === "subgoal.status" &&
    field.options?.some(({ value }) => !/^(fully|partially|not)$/.test(String(value)))
  )
    report(
      "The process score knows only the values fully, partially and not. For others, choose another key.",
      "options",
    );
}
