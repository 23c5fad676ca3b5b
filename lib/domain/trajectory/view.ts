import { z } from "zod";
import { actionSchema, elementSchema, messageSchema } from "./schema";

/** A run as people see it. These shapes are the allow-list of what a blind pass may receive. */

export const imageViewSchema = z
  .union([
    z.object({ url: z.string(), width: z.number(), height: z.number() }),
    z.object({ missing: z.literal(true) }),
  ])
  .describe("Add ?width=320 to the address for a thumbnail");

const images = z.array(imageViewSchema).optional();

const messageViewSchema = messageSchema.extend({ images });

const actionViewSchema = actionSchema.extend({
  result: z.object({ text: z.string().optional(), error: z.boolean().optional(), images }).optional(),
});

export const stepViewSchema = z.object({
  index: z.number(),
  context: z.array(messageViewSchema).optional(),
  agent: z.string().optional(),
  reasoning: z.string().optional(),
  message: z.string().optional(),
  actions: z.array(actionViewSchema),
  before: imageViewSchema.optional(),
  after: imageViewSchema.optional(),
  elements: z.array(elementSchema).optional(),
  repeats: z.number().optional().describe("The latest earlier step that took the same actions"),
  clipped: z.boolean().optional().describe("Long text was cut; the step's own route has all of it"),
});

export const runViewSchema = z.object({
  policy: z.object({ name: z.string(), version: z.string().optional() }).optional(),
  context: z.array(messageViewSchema),
  tools: z.array(z.unknown()),
  steps: z.array(stepViewSchema),
  closing: z.array(messageViewSchema),
});

export type ImageView = z.infer<typeof imageViewSchema>;
export type MessageView = z.infer<typeof messageViewSchema>;
export type ActionView = z.infer<typeof actionViewSchema>;
export type StepView = z.infer<typeof stepViewSchema>;
export type RunView = z.infer<typeof runViewSchema>;
