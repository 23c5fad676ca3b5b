import { SCOPES } from "../cells/sheet";
import { fieldsOf, findField, usesSubgoals } from "./fields";
import type { Condition, Contradiction, Field, Option, Rubric } from "./schema";
import { TYPE_NAMES } from "./types";

export const CHANGE_KINDS = ["questions", "wording"] as const;
/** After a change of wording every earlier answer is still complete and valid. After one of questions it may not be. */
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface RubricChange {
  kind: ChangeKind;
  /** What changed, such as "Step label (step)". */
  subject: string;
  text: string;
  /** For reworded text. */
  from?: string;
  to?: string;
}

type Found = Omit<RubricChange, "subject">[];

const when = (changed: boolean, kind: ChangeKind, text: string): Found => (changed ? [{ kind, text }] : []);
const reworded = (text: string, from: string, to: string): Found =>
  from === to ? [] : [{ kind: "wording", text, from, to }];

const asSet = (items: unknown[]): string => JSON.stringify(items.map((item) => JSON.stringify(item)).sort());

/** Stored JSON does not keep the order of properties, and that of conditions or their values means nothing. */
function logicOf(conditions: Condition[] = []): string {
  return asSet(
    conditions.map((each) => {
      if (!("field" in each)) return each;
      return "in" in each ? [each.field, "in", asSet(each.in)] : [each.field, "notIn", asSet(each.notIn)];
    }),
  );
}

function reordered<T>(before: T[], after: T[]): boolean {
  const kept = after.filter((item) => before.includes(item));
  return before.filter((item) => after.includes(item)).some((item, index) => item !== kept[index]);
}

function optionChanges(was: Option, now: Option): Found {
  const name = `“${now.label}”`;
  return [
    ...when(
      !was.note !== !now.note,
      "questions",
      `${name} ${now.note ? "now needs" : "no longer needs"} a note`,
    ),
    ...when(
      !was.flagsSubgoals !== !now.flagsSubgoals,
      "questions",
      `${name} ${now.flagsSubgoals ? "now flags" : "no longer flags"} the subgoal list`,
    ),
    ...reworded("Name of a value", was.label, now.label),
    ...reworded(`Definition of ${name}`, was.definition, now.definition),
    ...(was.note && now.note ? reworded(`Prompt for the note on ${name}`, was.note, now.note) : []),
    ...when(was.tone !== now.tone, "wording", `Colour of ${name}`),
  ];
}

function valueChanges({ options: before = [] }: Field, { options: after = [] }: Field): Found {
  const valuesOf = (options: Option[]): unknown[] => options.map(({ value }) => value);
  return [
    ...before.flatMap(({ value, label }) =>
      when(!valuesOf(after).includes(value), "questions", `Value “${label}” removed`),
    ),
    ...after.flatMap((now) => {
      const was = before.find(({ value }) => value === now.value);
      return was ? optionChanges(was, now) : when(true, "questions", `Value “${now.label}” added`);
    }),
    ...when(reordered(valuesOf(before), valuesOf(after)), "wording", "Order of the values"),
  ];
}

function fieldChanges(was: Field, now: Field): Found {
  const compared = now.compared !== false;
  return [
    ...reworded("Name", was.label, now.label),
    ...reworded("Question", was.question, now.question),
    ...(was.type === now.type
      ? valueChanges(was, now)
      : when(
          true,
          "questions",
          `Now answered with “${TYPE_NAMES[now.type]}”, not “${TYPE_NAMES[was.type]}”`,
        )),
    ...when(
      logicOf(was.appliesWhen) !== logicOf(now.appliesWhen),
      "questions",
      "Asked under other conditions",
    ),
    ...when(!was.optional !== !now.optional, "questions", now.optional ? "Now optional" : "Now required"),
    ...when(
      (was.compared !== false) !== compared,
      "questions",
      compared ? "Now compared" : "No longer compared",
    ),
    ...when(
      was.derive !== now.derive,
      "questions",
      now.derive ? "Now taken from the steps" : "No longer taken from the steps",
    ),
    ...when(was.routine !== now.routine, "wording", "Routine answer"),
    ...reworded("Suggestions", was.suggestions?.join(", ") ?? "", now.suggestions?.join(", ") ?? ""),
  ];
}

function contradictionChanges(before: Contradiction[], after: Contradiction[]): Found {
  const ruleOf = ({ scope, when, explainOn }: Contradiction): string =>
    JSON.stringify([scope, logicOf(when), explainOn]);
  const twin = (list: Contradiction[], of: Contradiction): Contradiction | undefined => {
    const alike = list.filter((other) => ruleOf(other) === ruleOf(of));
    return alike.find(({ message }) => message === of.message) ?? alike[0];
  };
  return [
    ...before.flatMap((was) => when(!twin(after, was), "questions", `Removed: ${was.message}`)),
    ...after.flatMap((now) => {
      const was = twin(before, now);
      return was
        ? reworded("Message", was.message, now.message)
        : when(true, "questions", `Added: ${now.message}`);
    }),
  ];
}

/** Fields are matched by scope and key, and values by what is stored. */
export function changesBetween(before: Rubric, after: Rubric): RubricChange[] {
  const about = (subject: string, found: Found): RubricChange[] =>
    found.map((each) => ({ ...each, subject }));
  const nameOf = ({ label, scope }: Field): string => `${label} (${scope})`;
  return [
    ...about("The rubric", [
      ...reworded("Name", before.name, after.name),
      ...reworded("Description", before.description, after.description),
      ...SCOPES.flatMap((scope) => {
        const keysOf = (rubric: Rubric): string[] => fieldsOf(rubric, scope).map(({ key }) => key);
        return when(reordered(keysOf(before), keysOf(after)), "wording", `Order of the ${scope} fields`);
      }),
    ]),
    ...before.fields.flatMap((was) =>
      about(nameOf(was), when(!findField(after, was.scope, was.key), "questions", "Field removed")),
    ),
    ...after.fields.flatMap((now) => {
      const was = findField(before, now.scope, now.key);
      return about(nameOf(now), was ? fieldChanges(was, now) : when(true, "questions", "Field added"));
    }),
    ...about("Contradictions", contradictionChanges(before.contradictions, after.contradictions)),
  ];
}

/** The weightier kind among the changes; null where there are none. */
export function kindOf(changes: RubricChange[]): ChangeKind | null {
  return CHANGE_KINDS.find((kind) => changes.some((change) => change.kind === kind)) ?? null;
}

/** Whether a goal that was judged under one rubric counts as judged under the other. */
export function judgeGoalAlike(one: Rubric, other: Rubric): boolean {
  const goalPart = (rubric: Rubric): Rubric => ({
    ...rubric,
    fields: fieldsOf(rubric, "goal"),
    contradictions: rubric.contradictions.filter(({ scope }) => scope === "goal"),
  });
  return (
    usesSubgoals(one) === usesSubgoals(other) &&
    kindOf(changesBetween(goalPart(one), goalPart(other))) !== "questions"
  );
}
