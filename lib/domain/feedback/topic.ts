import { z } from "zod";
import { type Cells, type Value, valueSchema } from "../cells/cell";
import { type Question, type Sheet, stepsTargeting } from "../cells/sheet";
import { describeValue } from "../rubric/fields";
import { optionSchema, scopeSchema } from "../rubric/schema";

// A cell and an answer in words, so that they can be read without their task's rubric.

export const topicSchema = z.object({
  path: z.string(),
  scope: scopeSchema,
  subject: z.string().describe("Such as Step 3"),
  field: z.string().describe("The field's label"),
  question: z.string(),
  subgoal: z.string().optional().describe("The subgoal's text"),
});

export const answerSchema = z.object({
  value: valueSchema,
  text: z.string(),
  tone: optionSchema.shape.tone,
  ternary: z.boolean(),
});

export type Topic = z.infer<typeof topicSchema>;
export type Answer = z.infer<typeof answerSchema>;

export const fieldKey = ({ field }: Question): string => `${field.scope}.${field.key}`;

export function topicOf(sheet: Sheet, { path, subject, field }: Question): Topic {
  const names = { goal: "Goal", step: "Step", subgoal: "Subgoal", run: "Run" };
  return {
    path,
    scope: subject.scope,
    subject: names[subject.scope] + (subject.scope === "step" ? ` ${subject.step + 1}` : ""),
    field: field.label,
    question: field.question,
    subgoal: sheet.subgoals.find(({ id }) => subject.scope === "subgoal" && id === subject.subgoal)?.text,
  };
}

export function answerOf(sheet: Sheet, { field }: Question, value: Value): Answer {
  return {
    value,
    text: describeValue(field, value, sheet.subgoals),
    tone: field.options?.find((option) => option.value === value)?.tone,
    ternary: field.type === "ternary",
  };
}

/** The step that says most about a cell: its own, its evidence, or where its subgoal or the run ended. */
export function stepBehind(sheet: Sheet, { path, subject }: Question, cells: Cells): number | null {
  if (subject.scope === "step") return subject.step;
  if (subject.scope === "goal" || sheet.reasoned.length === 0) return null;
  const targeting = subject.scope === "subgoal" ? stepsTargeting(sheet, cells, subject.subgoal) : [];
  return cells[path]?.evidence?.[0]?.step ?? targeting.at(-1) ?? sheet.reasoned.length - 1;
}
