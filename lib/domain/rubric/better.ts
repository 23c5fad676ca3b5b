import { BETTER_KEY } from "../project/extras";
import type { Field, Rubric } from "./schema";

/** The standard field, asked of a step that is not +1. */
export const BETTER_FIELD: Field = {
  scope: "step",
  key: BETTER_KEY,
  label: "Better action",
  question: "What should the agent have done here?",
  type: "action",
  optional: true,
  compared: false,
  appliesWhen: [{ field: "label", notIn: [1] }],
};

/** The rubric with the standard field, or without any. One with no step label asks it of every step. */
export function withBetterActions(rubric: Rubric, on: boolean): Rubric {
  const fields = rubric.fields.filter(({ type }) => type !== "action");
  if (!on) return { ...rubric, fields };
  if (fields.length < rubric.fields.length) return rubric;
  const { appliesWhen, ...always } = BETTER_FIELD;
  const labelled = fields.some(({ scope, key }) => scope === "step" && key === "label");
  const after = fields.findLastIndex(({ scope }) => scope === "step" || scope === "goal") + 1;
  return { ...rubric, fields: fields.toSpliced(after, 0, labelled ? BETTER_FIELD : always) };
}
