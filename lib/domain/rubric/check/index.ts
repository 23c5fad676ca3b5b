import { SCOPES } from "../../cells/sheet";
import { BETTER_KEY } from "../../project/extras";
import { fieldsOf, findField, targetField } from "../fields";
import type { Contradiction, Field, Rubric, Scope } from "../schema";
import { FIELD_TYPES, type FieldType, RUBRIC_LIMITS as LIMITS } from "../types";
import { checkConditions } from "./conditions";
import { checkKnownKey } from "./known-keys";
import { checkOptions } from "./options";
import { below, checkCount, checkText, type Problem, type Report } from "./problem";

const AFTER_REVEAL = SCOPES.filter((scope) => scope !== "goal");
const ONLY_IN: Partial<Record<FieldType, [Scope[], string]>> = {
  subgoal: [["step"], "Only a step can target a subgoal."],
  action: [["step"], "Only a step can have a better action."],
  ranges: [AFTER_REVEAL, "The goal is judged before any step is shown."],
  step: [AFTER_REVEAL, "The goal is judged before any step is shown."],
  agent: [AFTER_REVEAL, "The goal is judged before any agent is shown."],
};

export function typesFor(scope: Scope): FieldType[] {
  return FIELD_TYPES.filter((type) => ONLY_IN[type]?.[0].includes(scope) ?? true);
}

/** Keys become property names in whatever reads an export. */
export const isReservedKey = (key: string): boolean => key in Object.prototype || key === "prototype";

function checkKey(report: Report, { key }: Field, earlier: Field[]): void {
  if (!/^[a-zA-Z][a-zA-Z0-9]*$/.test(key))
    report("A key starts with a letter and has only the letters a to z and digits, such as toolChoice.");
  else if (isReservedKey(key)) report(`“${key}” is reserved. Choose another key.`);
  // SQL and spreadsheets ignore the case of a column's name.
  else if (earlier.some((other) => other.key.toLowerCase() === key.toLowerCase()))
    report(`Another field here has the key “${key}”.`);
  checkText(report, key, LIMITS.keyChars);
}

function checkExtras(report: Report, rubric: Rubric, field: Field): void {
  const { scope, type, suggestions, routine, derive, options } = field;
  if (suggestions && type !== "text") report("Only free text has suggestions.", "suggestions");
  checkCount(below(report, "suggestions"), suggestions, LIMITS.suggestions, "suggestions");
  for (const text of suggestions ?? []) checkText(below(report, "suggestions"), text, LIMITS.sentenceChars);
  if (suggestions && new Set(suggestions).size < suggestions.length)
    report("A suggestion is listed twice.", "suggestions");
  if (routine !== undefined && !options?.some(({ value }) => value === routine))
    report("The routine answer must be one of the field’s values.", "routine");
  if (!derive) return;
  if (scope !== "subgoal" || type !== (derive === "ranges" ? "ranges" : "count"))
    report("Only a subgoal’s count of attempts or ranges of steps can be taken from the steps.", "derive");
  else if (!targetField(rubric)) report("This needs a step field that picks one of the subgoals.", "derive");
}

function checkAction(report: Report, { key, optional, compared }: Field): void {
  if (key !== BETTER_KEY)
    report(`A better action has the key “${BETTER_KEY}”, by which exports find it.`, "key");
  if (!optional) report("A better action must be optional.", "optional");
  if (compared !== false) report("A better action is never compared.", "compared");
}

function checkField(report: Report, rubric: Rubric, field: Field, index: number): void {
  const earlier = rubric.fields.slice(0, index).filter(({ scope }) => scope === field.scope);
  checkText(below(report, "label"), field.label, LIMITS.nameChars, "Name this field.");
  checkKey(below(report, "key"), field, earlier);
  checkText(below(report, "question"), field.question, LIMITS.sentenceChars, "Write the question.");

  const [scopes, otherwise = ""] = ONLY_IN[field.type] ?? [];
  if (scopes && !scopes.includes(field.scope)) report(otherwise, "type");
  else if (field.type === "subgoal" && earlier.some(({ type }) => type === "subgoal"))
    report("Only one field can say which subgoal a step targets.", "type");

  checkOptions(below(report, "options"), rubric, field);
  // Rework reopens one goal answer at a time, so one that it made apply could never be given.
  if (field.scope === "goal" && field.appliesWhen?.length)
    report("Goal answers are locked and settled one by one, so they take no conditions.", "appliesWhen");
  else checkConditions(below(report, "appliesWhen"), rubric, field.scope, earlier, field.appliesWhen);
  checkExtras(report, rubric, field);
  checkKnownKey(report, rubric, field);
  if (field.type === "action") checkAction(report, field);
}

function checkContradiction(
  report: Report,
  rubric: Rubric,
  { scope, when, explainOn, message }: Contradiction,
): void {
  if (when.length === 0) report("Add the answers that contradict each other.", "when");
  checkConditions(below(report, "when"), rubric, scope, fieldsOf(rubric, scope), when);
  if (explainOn.length === 0) report("Tick the field whose note can explain it.", "explainOn");
  for (const key of explainOn) {
    if (!findField(rubric, scope, key)) report(`There is no ${scope} field “${key}”.`, "explainOn");
    else if (scope === "step" && key === "independent")
      report("The independent flag takes no note.", "explainOn");
    else if (findField(rubric, scope, key)?.type === "action")
      report("A better action takes no note.", "explainOn");
  }
  checkText(below(report, "message"), message, LIMITS.sentenceChars, "Write what the person is told.");
}

/** Everything that would keep a rubric from being labelled, compared or exported. */
export function checkRubric(rubric: Rubric): Problem[] {
  const problems: Problem[] = [];
  const report: Report = (message, ...path) => problems.push({ path, message });
  const { name, description, fields, contradictions } = rubric;

  checkText(below(report, "name"), name, LIMITS.nameChars, "Name the rubric.");
  checkText(below(report, "description"), description, LIMITS.definitionChars);
  if (fields.length === 0) report("Add at least one field.", "fields");
  checkCount(below(report, "fields"), fields, LIMITS.fields, "fields");
  checkCount(below(report, "contradictions"), contradictions, LIMITS.contradictions, "contradictions");
  if (JSON.stringify(rubric).length > LIMITS.totalChars)
    report(
      `A rubric can be at most ${LIMITS.totalChars.toLocaleString("en")} characters of JSON. Move examples to the guidelines.`,
    );

  fields.forEach((field, index) => checkField(below(report, "fields", index), rubric, field, index));
  contradictions.forEach((each, index) =>
    checkContradiction(below(report, "contradictions", index), rubric, each),
  );
  return problems;
}
