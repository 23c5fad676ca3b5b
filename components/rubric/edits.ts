import { isReservedKey } from "@/lib/domain/rubric/check";
import { meaningOfKey } from "@/lib/domain/rubric/check/known-keys";
import { fieldsOf } from "@/lib/domain/rubric/fields";
import type { Condition, Field, Option, Rubric, Scalar, Scope } from "@/lib/domain/rubric/schema";
import { type FieldType, RUBRIC_LIMITS } from "@/lib/domain/rubric/types";
import { edited } from "./identity";

function unused(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = `${stem}${number}`;
  return name;
}

function wordsOf(label: string): string[] {
  const plain = label.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.slice(0, RUBRIC_LIMITS.keyChars - 3).match(/[a-z0-9]+/g) ?? [];
}

/** "Tool choice" gives toolChoice. A key with a meaning of its own is only ever chosen on purpose. */
export function keyFor(label: string, scope: Scope, others: Field[]): string {
  const camel = wordsOf(label).map((word, index) =>
    index > 0 ? word[0]?.toUpperCase() + word.slice(1) : word,
  );
  return unused(
    camel.join("").replace(/^\d+/, "") || "field",
    (key) =>
      isReservedKey(key) ||
      meaningOfKey(scope, key) !== undefined ||
      others.some((other) => other.key.toLowerCase() === key.toLowerCase()),
  );
}

export function valueFor(label: string, others: Option[]): string {
  return unused(wordsOf(label).join("-") || "value", (name) => others.some(({ value }) => value === name));
}

const option = (value: Scalar, label: string, tone?: Option["tone"]): Option => ({
  value,
  label,
  definition: "",
  tone,
});

function optionsFor(type: FieldType): Option[] | undefined {
  if (type === "boolean") return [option(true, "Yes", "good"), option(false, "No", "bad")];
  if (type === "ternary")
    return [option(1, "Good", "good"), option(0, "Neutral", "neutral"), option(-1, "Bad", "bad")];
  if (type === "choice") return [option("first", "First"), option("second", "Second")];
  if (type === "scale")
    return ["Very poor", "Poor", "Fair", "Good", "Very good"].map((label, at) => option(at + 1, label));
  return undefined;
}

/** Two people never type the same text, so comparing it would send every task back. */
export function asType(type: FieldType): Partial<Field> {
  const compared = type === "text" ? false : undefined;
  return {
    type,
    options: optionsFor(type),
    compared,
    routine: undefined,
    derive: undefined,
    suggestions: undefined,
  };
}

export function newField(scope: Scope, others: Field[]): Field {
  const key = keyFor("", scope, others);
  return { scope, key, label: "", question: "", type: "choice", options: optionsFor("choice") };
}

/** Null where the type has no further value. */
export function newOption({ type, options = [] }: Field, retired: Option[]): Option | null {
  if (options.length >= RUBRIC_LIMITS.options) return null;
  if (type === "choice") return option(valueFor("", [...options, ...retired]), "");
  if (type === "scale") return option(Math.max(0, ...options.map(({ value }) => Number(value) || 0)) + 1, "");
  return optionsFor(type)?.find(({ value }) => !options.some((other) => other.value === value)) ?? null;
}

function mapConditions(rubric: Rubric, map: (condition: Condition, scope: Scope) => Condition): Rubric {
  return {
    ...rubric,
    fields: rubric.fields.map((field) =>
      field.appliesWhen
        ? edited(field, { appliesWhen: field.appliesWhen.map((each) => map(each, field.scope)) })
        : field,
    ),
    contradictions: rubric.contradictions.map((rule) =>
      edited(rule, { when: rule.when.map((each) => map(each, rule.scope)) }),
    ),
  };
}

/** Whatever named the field by its old key follows it, unless either key is also another field's. */
export function changeField(rubric: Rubric, field: Field, change: Partial<Field>): Rubric {
  const next = {
    ...rubric,
    fields: rubric.fields.map((each) => (each === field ? edited(field, change) : each)),
  };
  const { scope, key: from } = field;
  const to = change.key ?? from;
  const shared = fieldsOf(rubric, scope).some(
    (other) => other !== field && (other.key === from || other.key === to),
  );
  if (to === from || shared) return next;

  const renamed = mapConditions(next, (condition, within) => {
    if ("noStepWith" in condition)
      return scope === "step" && condition.noStepWith === from ? { noStepWith: to } : condition;
    return within === scope && "field" in condition && condition.field === from
      ? { ...condition, field: to }
      : condition;
  });
  const contradictions = renamed.contradictions.map((rule) =>
    rule.scope === scope
      ? edited(rule, { explainOn: rule.explainOn.map((key) => (key === from ? to : key)) })
      : rule,
  );
  return { ...renamed, contradictions };
}

/** Conditions and the routine answer follow a value in the same way. */
export function changeOption(rubric: Rubric, field: Field, target: Option, change: Partial<Option>): Rubric {
  const [from, to] = [target.value, change.value ?? target.value];
  const shared = field.options?.some(
    (other) => other !== target && (other.value === from || other.value === to),
  );
  const follow = (value: Scalar): Scalar => (value === from && !shared ? to : value);
  const next = changeField(rubric, field, {
    options: field.options?.map((each) => (each === target ? edited(target, change) : each)),
    routine: field.routine === undefined ? undefined : follow(field.routine),
  });
  if (from === to) return next;
  return mapConditions(next, (condition, within) => {
    if (within !== field.scope || !("field" in condition) || condition.field !== field.key) return condition;
    return "in" in condition
      ? { ...condition, in: condition.in.map(follow) }
      : { ...condition, notIn: condition.notIn.map(follow) };
  });
}

/** What depended on the field stays, and shows as a problem. The independent flag goes with its label. */
export function removeField(rubric: Rubric, field: Field): Rubric {
  const takesFlag = field.scope === "step" && field.key === "label";
  const goes = (each: Field): boolean =>
    each === field || (takesFlag && each.scope === "step" && each.key === "independent");
  return { ...rubric, fields: rubric.fields.filter((each) => !goes(each)) };
}
