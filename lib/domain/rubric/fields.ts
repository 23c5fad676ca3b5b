import type { Value } from "../cells/cell";
import { NO_SUBGOAL } from "../cells/values";
import type { Subgoal } from "../trajectory/subgoals";
import { describeTurn } from "../turns/describe";
import { readTurn } from "../turns/read";
import type { Field, Option, Rubric, Scope } from "./schema";

export function fieldsOf(rubric: Rubric, scope: Scope): Field[] {
  return rubric.fields.filter((field) => field.scope === scope);
}

export function findField(rubric: Rubric, scope: Scope, key: string): Field | undefined {
  return rubric.fields.find((field) => field.scope === scope && field.key === key);
}

export const hasStepLabel = (rubric: Rubric): boolean =>
  findField(rubric, "step", "label")?.type === "ternary";

export const betterField = (rubric: Rubric): Field | undefined =>
  rubric.fields.find(({ type }) => type === "action");

/** The step field that says which subgoal a step targets. */
export function targetField(rubric: Rubric): Field | undefined {
  return rubric.fields.find((field) => field.scope === "step" && field.type === "subgoal");
}

export function usesSubgoals(rubric: Rubric): boolean {
  return rubric.fields.some((field) => field.scope === "subgoal" || field.type === "subgoal");
}

/** Whether the steps are withheld until the person has dealt with the goal. */
export function judgesGoalFirst(rubric: Rubric): boolean {
  return usesSubgoals(rubric) || rubric.fields.some((field) => field.scope === "goal");
}

/** The answers to pick from; none for one that is typed. */
export function optionsOf(field: Field, subgoals: Subgoal[], agents: string[] = []): Option[] {
  if (field.type === "agent") return agents.map((name) => ({ value: name, label: name, definition: name }));
  if (field.type !== "subgoal") return field.options ?? [];
  return [
    ...subgoals.map(({ id, text }, index) => ({
      value: id,
      label: `${index + 1}. ${text}`,
      definition: text,
    })),
    { value: NO_SUBGOAL, label: "None", definition: "The step serves no subgoal on the list." },
  ];
}

/** A value in the words that people see. */
export function describeValue(field: Field, value: Value, subgoals: Subgoal[]): string {
  if (Array.isArray(value)) {
    return (
      value.map(([from, to]) => (from === to ? `${from + 1}` : `${from + 1}–${to + 1}`)).join(", ") || "None"
    );
  }
  const turn = field.type === "action" && readTurn(value);
  if (turn) return describeTurn(turn);
  if (field.type === "step" && typeof value === "number") return `Step ${value + 1}`;
  const label = optionsOf(field, subgoals).find((option) => option.value === value)?.label;
  if (label === undefined) return String(value);
  return field.type === "scale" ? `${value} ${label}` : label;
}
