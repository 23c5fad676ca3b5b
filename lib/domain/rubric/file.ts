import { z } from "zod";
import type { Problem } from "./check/problem";
import { conditionSchema, contradictionSchema, fieldSchema, optionSchema, type Rubric } from "./schema";
import { RUBRIC_LIMITS } from "./types";

const CONDITION_FORMS =
  'A condition is one of {"field", "in"}, {"field", "notIn"}, {"stepHas": "reasoning"} and {"noStepWith"}.';

const conditions = z
  .array(
    z.union(
      conditionSchema.options.map((form) => form.strict()),
      CONDITION_FORMS,
    ),
  )
  .max(RUBRIC_LIMITS.conditions);
const option = optionSchema.extend({ definition: z.string().default("") }).strict();
const field = fieldSchema
  .extend({
    options: z
      .array(option)
      .max(RUBRIC_LIMITS.options)
      .optional()
      .describe("For ternary, scale, boolean and choice, in the order shown"),
    appliesWhen: conditions.optional().describe("All must hold"),
  })
  .strict();

/** A rubric as people write it. An unknown property is refused, since a misspelt one would silently do nothing. */
export const rubricFileSchema = z.strictObject({
  $schema: z.string().optional(),
  name: z.string(),
  description: z.string().default(""),
  fields: z
    .array(field)
    .max(RUBRIC_LIMITS.fields)
    .describe("In the order of answering; a field depends only on earlier ones of its scope"),
  contradictions: z
    .array(contradictionSchema.extend({ when: conditions }).strict())
    .max(RUBRIC_LIMITS.contradictions)
    .default([]),
});

const KINDS: Record<string, string> = {
  string: "text in quotes",
  boolean: "true or false",
  array: "a list in [ ]",
  object: "an object in { }",
};

function inWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "This is missing.";
  if (issue.code === "invalid_type") return `This must be ${KINDS[issue.expected] ?? issue.expected}.`;
  if (issue.code === "invalid_value") return `This must be one of ${issue.values.join(", ")}.`;
  if (issue.code === "invalid_union") return "This must be text, a number, true or false.";
  if (issue.code === "too_big") return `This list can hold at most ${issue.maximum}.`;
  if (issue.code === "too_small") return "This list is empty.";
  if (issue.code !== "unrecognized_keys") return undefined;
  const names = issue.keys.slice(0, 5).map((key) => `“${key.slice(0, 40)}”`);
  return `A rubric has no ${names.join(" or ")} here. Check the spelling.`;
}

/** Gives anything the shape of a rubric, or says where it lacks it. `checkRubric` then says whether it makes sense. */
export function shapeRubric(given: unknown): { rubric: Rubric } | { problems: Problem[] } {
  const parsed = rubricFileSchema.safeParse(given, { error: inWords });
  if (!parsed.success)
    return {
      problems: parsed.error.issues.map(({ path, message }) => ({ path: path as Problem["path"], message })),
    };
  const { $schema, ...rubric } = parsed.data;
  return { rubric };
}
