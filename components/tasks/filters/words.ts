import { type CellPath, parsePath, pathOf } from "@/lib/domain/cells/path";
import {
  type Disagreement,
  type FilterKey,
  splitPair,
  type TaskSort,
} from "@/lib/domain/project/task-filter";
import { describeValue, findField } from "@/lib/domain/rubric/fields";
import type { Field, Rubric } from "@/lib/domain/rubric/schema";
import { asState, STATES } from "../states";

export const FILTER_NAMES: Record<FilterKey, string> = {
  search: "Search",
  state: "State",
  person: "Person",
  policy: "Policy",
  label: "Gold label",
  disagreement: "Disagreement",
  metadata: "Metadata",
  import: "Import",
};

export const DISAGREEMENT_NAMES: Record<Disagreement, string> = {
  any: "People differed",
  none: "Compared, and nobody differed",
  reworked: "Went to rework",
  adjudicated: "Ruled on by a lead",
  audit: "The auditor differed",
};

export const SORT_NAMES: Record<TaskSort, string> = {
  imported: "Order of import",
  newest: "Newest first",
  priority: "Highest priority",
  moved: "Recently moved",
  waiting: "Longest in its state",
  longest: "Most steps",
  shortest: "Fewest steps",
};

/** The path that stands for a field wherever it is asked. */
export function anyPath({ scope, key }: Field): string {
  return scope === "goal" || scope === "run" ? pathOf({ scope }, key) : `${scope}s.*.${key}`;
}

function place(cell: CellPath, anywhere: boolean): string {
  if (cell.scope === "step") return anywhere ? " on any step" : ` on step ${cell.step + 1}`;
  if (cell.scope === "subgoal") return anywhere ? " on any subgoal" : ` on subgoal ${cell.subgoal}`;
  return cell.scope === "goal" ? " for the goal" : "";
}

function describeLabel(label: string, rubric: Rubric): string {
  const [path, text] = splitPair(label);
  const cell = parsePath(path.replace(".*.", ".0."));
  const field = cell && findField(rubric, cell.scope, cell.key);
  if (!field) return `${path} is ${text}`;
  const value = field.options?.find((option) => String(option.value) === text.replace(/^[+ ]/, ""))?.value;
  return `${field.label} is ${describeValue(field, value ?? text, [])}${place(cell, path.includes(".*."))}`;
}

/** A filter's value in words, for every key whose value is not an id. */
export function describeFilter(key: FilterKey, value: string, rubric: Rubric): string {
  const state = asState(value);
  if (key === "state" && state) return STATES[state].label;
  if (key === "search") return `“${value}”`;
  if (key === "label") return describeLabel(value, rubric);
  if (key === "metadata")
    return splitPair(value)
      .map((part) => part || "empty")
      .join(" is ");
  if (key === "disagreement" && Object.hasOwn(DISAGREEMENT_NAMES, value))
    return DISAGREEMENT_NAMES[value as Disagreement];
  return value;
}
