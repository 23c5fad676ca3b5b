import type { Field, Rubric } from "../rubric/schema";

/** Where a field's answers are counted in a run's `counts`: how many there are at `at`, then each option's, or their sum. */
export interface Slot {
  /** Such as step.label. The same in every version of the rubric. */
  id: string;
  field: Field;
  kind: "options" | "number" | "names";
  at: number;
}

export interface Layout {
  rubric: Rubric;
  slots: Map<string, Slot>;
  size: number;
}

function kindOf({ scope, type, options, suggestions }: Field): Slot["kind"] | null {
  // Goal cells judge the goal, whichever agent ran it.
  if (scope === "goal") return null;
  if (options?.length) return "options";
  if (type === "count") return "number";
  // Text with suggestions is a list of categories that people may add to.
  return type === "agent" || (type === "text" && suggestions?.length) ? "names" : null;
}

/** A rubric version never changes, so stored counts can go by position. */
export function layoutOf(rubric: Rubric): Layout {
  const slots = new Map<string, Slot>();
  let size = 0;
  for (const field of rubric.fields) {
    const kind = kindOf(field);
    const id = `${field.scope}.${field.key}`;
    if (!kind || id === "step.independent") continue;
    slots.set(id, { id, field, kind, at: size });
    size += 1 + { options: field.options?.length ?? 0, number: 1, names: 0 }[kind];
  }
  return { rubric, slots, size };
}

export const hasStepLabel = ({ slots }: Layout): boolean => slots.get("step.label")?.field.type === "ternary";

/** The question that names the step where a run went wrong, in a rubric that labels no steps. */
export function decisiveField(layout: Layout): Field | undefined {
  if (hasStepLabel(layout)) return undefined;
  return layout.rubric.fields.find(({ scope, type }) => scope === "run" && type === "step");
}
