import type { Cell, Value } from "@/lib/domain/cells/cell";
import { pathOf } from "@/lib/domain/cells/path";
import { fieldsOf } from "@/lib/domain/rubric/fields";
import type { Field, Rubric, Scope } from "@/lib/domain/rubric/schema";
import { type Column, type ColumnType, type Datum, ofRun, ofStep } from "./column";

/** The narrowest type that holds the field's values in every version of the rubric. */
function typeOf(versions: Field[]): ColumnType {
  const values = versions.flatMap(({ type, options = [] }): Value[] => {
    if (type === "count") return [Number.MAX_SAFE_INTEGER];
    if (type === "step") return [0];
    return type === "subgoal" || options.length === 0 ? [""] : options.map(({ value }) => value);
  });
  if (values.every((value) => typeof value === "boolean")) return "boolean";
  if (!values.every((value) => typeof value === "number")) return "text";
  return values.every((value) => value === (value | 0)) ? "integer" : "number";
}

function datum(type: ColumnType, value?: Value): Datum | undefined {
  if (value === undefined || typeof value === "string") return value;
  return type === "text" || Array.isArray(value) ? JSON.stringify(value) : value;
}

/** A value and a note for each field that any of the rubrics has in this scope. */
export function fieldColumns(rubrics: Rubric[], scope: Exclude<Scope, "subgoal">): Column[] {
  const fields = rubrics.flatMap((rubric) => fieldsOf(rubric, scope));
  return [...new Set(fields.map(({ key }) => key))].flatMap((key) => {
    const column = (name: string, type: ColumnType, read: (cell?: Cell) => Datum | undefined): Column =>
      scope === "step"
        ? ofStep(name, type, ({ run, index }) => read(run.cells[pathOf({ scope, step: index }, key)]))
        : ofRun(`${scope}_${name}`, type, ({ cells }) => read(cells[pathOf({ scope }, key)]));
    const type = typeOf(fields.filter((field) => field.key === key));
    return [
      column(key, type, (cell) => datum(type, cell?.value)),
      column(`${key}_note`, "text", (cell) => cell?.note),
    ];
  });
}
