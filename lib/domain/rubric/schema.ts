import { z } from "zod";
import { FIELD_TYPES } from "./types";

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const key = z.string().describe("A letter, then letters and digits");

export const scopeSchema = z.enum(["goal", "step", "subgoal", "run"]);

/** A test on the thing being asked about. `field` names a field of the same scope. */
export const conditionSchema = z.union([
  z.object({ field: key, in: z.array(scalar) }),
  z.object({ field: key, notIn: z.array(scalar) }).describe("Answered, with none of these"),
  z.object({ stepHas: z.literal("reasoning") }),
  z.object({ noStepWith: key }).describe("No step that targets this subgoal answers this field with true"),
]);

export const optionSchema = z.object({
  value: scalar,
  label: z.string(),
  definition: z.string(),
  tone: z.enum(["good", "neutral", "bad"]).optional(),
  note: z.string().optional().describe("Choosing this needs a note; the text asks for it"),
  flagsSubgoals: z.boolean().optional().describe("Choosing this puts the subgoal list in the lead's inbox"),
});

export const fieldSchema = z.object({
  scope: scopeSchema,
  key,
  label: z.string(),
  question: z.string(),
  type: z.enum(FIELD_TYPES),
  options: z
    .array(optionSchema)
    .optional()
    .describe("For ternary, scale, boolean and choice, in the order shown"),
  suggestions: z.array(z.string()).optional().describe("For text"),
  appliesWhen: z.array(conditionSchema).optional().describe("All must hold"),
  optional: z.boolean().optional(),
  compared: z.boolean().optional().describe("False leaves it out of the gate and of agreement"),
  routine: scalar.optional().describe("The answer for a step with nothing to remark"),
  derive: z.enum(["attempts", "ranges"]).optional().describe("Taken from the step answers unless changed"),
});

export const contradictionSchema = z.object({
  scope: scopeSchema,
  when: z.array(conditionSchema),
  explainOn: z.array(key).describe("A note on any of these fields explains it. It is raised on the first"),
  message: z.string(),
});

/** The shape alone. `checkRubric` says whether a rubric makes sense. */
export const rubricSchema = z.object({
  name: z.string(),
  description: z.string(),
  fields: z.array(fieldSchema).describe("In the order of answering; a field depends only on earlier ones"),
  contradictions: z.array(contradictionSchema),
});

export type Scalar = z.infer<typeof scalar>;
export type Scope = z.infer<typeof scopeSchema>;
export type Condition = z.infer<typeof conditionSchema>;
export type Option = z.infer<typeof optionSchema>;
export type Field = z.infer<typeof fieldSchema>;
export type Contradiction = z.infer<typeof contradictionSchema>;
export type Rubric = z.infer<typeof rubricSchema>;
