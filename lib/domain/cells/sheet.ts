import { fieldsOf, findField, optionsOf, targetField } from "../rubric/fields";
import type { Condition, Field, Rubric, Scope } from "../rubric/schema";
import type { Subgoal } from "../trajectory/subgoals";
import { readTurn } from "../turns/read";
import type { Cells, Value } from "./cell";
import { parsePath, pathOf, type Subject } from "./path";
import type { PropagationPolicy } from "./propagation";

/** A rubric laid over one task: all that is needed to know which cells exist. */
export interface Sheet {
  rubric: Rubric;
  propagation: PropagationPolicy;
  subgoals: Subgoal[];
  /** One entry a step: whether it has reasoning. */
  reasoned: boolean[];
  /** The names to offer for an agent field, where the steps are at hand. Any name is accepted. */
  agents?: string[];
}

export interface Question {
  path: string;
  subject: Subject;
  field: Field;
}

export const SCOPES: Scope[] = ["goal", "step", "subgoal", "run"];

export function subjectsOf(sheet: Sheet, scope: Scope): Subject[] {
  if (scope === "step") return sheet.reasoned.map((_, step) => ({ scope, step }));
  if (scope === "subgoal") return sheet.subgoals.map(({ id }) => ({ scope, subgoal: id }));
  return [{ scope }];
}

// The workspace resolves a sheet on every key press, and on a long run building the paths is most of that.
const questionsOf = new WeakMap<Sheet, readonly Question[]>();

/** Every cell that could be asked, in the order of answering. */
export function allQuestions(sheet: Sheet): readonly Question[] {
  const known = questionsOf.get(sheet) ?? listQuestions(sheet);
  questionsOf.set(sheet, known);
  return known;
}

function listQuestions(sheet: Sheet): Question[] {
  return SCOPES.flatMap((scope) => {
    const fields = fieldsOf(sheet.rubric, scope);
    return subjectsOf(sheet, scope).flatMap((subject) =>
      fields.map((field) => ({ path: pathOf(subject, field.key), subject, field })),
    );
  });
}

export function questionAt(sheet: Sheet, path: string): Question | null {
  const parsed = parsePath(path);
  if (!parsed) return null;
  const { key, ...subject } = parsed;
  const field = findField(sheet.rubric, subject.scope, key);
  if (subject.scope === "step" && subject.step >= sheet.reasoned.length) return null;
  if (subject.scope === "subgoal" && !sheet.subgoals.some(({ id }) => id === subject.subgoal)) return null;
  return field ? { path, subject, field } : null;
}

export function stepsTargeting(sheet: Sheet, cells: Cells, subgoal: string): number[] {
  const key = targetField(sheet.rubric)?.key;
  return [...sheet.reasoned.keys()].filter((step) => key && cells[`steps.${step}.${key}`]?.value === subgoal);
}

export function holds(sheet: Sheet, cells: Cells, subject: Subject, conditions?: Condition[]): boolean {
  return (
    !conditions ||
    conditions.every((condition) => {
      if ("stepHas" in condition) return subject.scope === "step" && sheet.reasoned[subject.step];
      if ("noStepWith" in condition) {
        const steps = subject.scope === "subgoal" ? stepsTargeting(sheet, cells, subject.subgoal) : [];
        return !steps.some((step) => cells[`steps.${step}.${condition.noStepWith}`]?.value === true);
      }
      const value = cells[pathOf(subject, condition.field)]?.value;
      if (value === undefined || Array.isArray(value)) return false;
      return "in" in condition ? condition.in.includes(value) : !condition.notIn.includes(value);
    })
  );
}

export function accepts(sheet: Sheet, field: Field, value: Value): boolean {
  if (field.type === "action") return readTurn(value) !== null;
  if (field.type === "text") return typeof value === "string";
  if (field.type === "agent") return typeof value === "string" && value.trim() !== "";
  if (field.type === "count" || field.type === "step") {
    const end = field.type === "step" ? sheet.reasoned.length : Infinity;
    return typeof value === "number" && Number.isInteger(value) && value >= 0 && value < end;
  }
  if (field.type === "ranges") {
    return Array.isArray(value) && value.every(([from, to]) => from <= to && to < sheet.reasoned.length);
  }
  if (field.type === "subgoal" && sheet.subgoals.some(({ id }) => id === value)) return true;
  return optionsOf(field, []).some((option) => option.value === value);
}

/** What `accepts` wants, for an error message. */
export function expectation(sheet: Sheet, field: Field): string {
  if (field.type === "action") return "an action, as JSON text";
  if (field.type === "text") return "text";
  if (field.type === "agent") return "an agent's name";
  if (field.type === "step") return `a step's index, from 0 and below ${sheet.reasoned.length}`;
  if (field.type === "count") return "a whole number from 0";
  if (field.type === "ranges") return `a list of [first, last] steps below ${sheet.reasoned.length}`;
  const values = optionsOf(field, sheet.subgoals).map(({ value }) => JSON.stringify(value));
  return `one of ${values.join(", ")}`;
}
