import { isFree, isStepLabel, signatureOf } from "../reports/field-scale";
import type { Field, Rubric } from "../rubric/schema";

export interface RubricVersion {
  number: number;
  rubric: Rubric;
}

/** A compared field, across the versions of the rubric that have it with the same type and values. */
export interface PooledField {
  /** Such as `step.label`, or `run.grade@2` where a version after 2 changed it. */
  id: string;
  field: Field;
  versions: number[];
}

export interface FieldIndex {
  all: PooledField[];
  /** By version, then by place in that rubric: the place in `all`. */
  places: Map<number, number[]>;
}

export function indexFields(versions: RubricVersion[]): FieldIndex {
  const all: PooledField[] = [];
  const places = new Map<number, number[]>();
  for (const { number, rubric } of versions.toSorted((a, b) => b.number - a.number)) {
    const placeOf = (field: Field): number => {
      if (field.compared === false) return -1;
      const known = all.findIndex((each) => signatureOf(each.field) === signatureOf(field));
      all[known]?.versions.push(number);
      if (known >= 0) return known;
      const name = `${field.scope}.${field.key}`;
      const id = all.some((each) => each.id === name) ? `${name}@${number}` : name;
      return all.push({ id, field, versions: [number] }) - 1;
    };
    places.set(number, rubric.fields.map(placeOf));
  }
  return { all, places };
}

/** The field's name, with its version where a newer field has taken its place. */
export const titleOf = ({ id, field, versions }: PooledField): string =>
  id.includes("@") ? `${field.label} (version ${versions[0]})` : field.label;

/** The name of each position on the field's scale. */
export function valuesOf(field: Field, mostSubgoals: number): string[] {
  if (isFree(field)) return ["Same", "Different"];
  if (field.type === "subgoal")
    return [
      "None",
      ...Array.from({ length: Math.max(1, mostSubgoals) }, (_, index) => `Subgoal ${index + 1}`),
    ];
  return field.options!.map(({ value, label }) => (field.type === "scale" ? `${value} ${label}` : label));
}

/** The step label, or else what comes nearest to it. */
export const mainField = (fields: PooledField[]): PooledField | undefined =>
  fields.find(({ field }) => isStepLabel(field)) ??
  fields.find(({ field }) => field.scope === "step") ??
  fields[0];
