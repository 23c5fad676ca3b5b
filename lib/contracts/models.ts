import { z } from "zod";
import type { ContractGroup } from "./contract";
import { next, paged } from "./paging";

export const oneLine = (most: number, missing: string): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, missing)
    .max(most)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, "This is one line of text.");

function isPlainAddress(text: string): boolean {
  const url = URL.parse(text);
  return !!url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !/[?#]/.test(text);
}

export const endpointFields = {
  name: oneLine(100, "Give the endpoint a name."),
  baseUrl: oneLine(1000, "Give the address.")
    .refine(isPlainAddress, "Give an http or https address, with no password and no query.")
    .describe("What comes before /chat/completions, such as https://api.openai.com/v1"),
  model: oneLine(200, "Name the model."),
  key: z
    .string()
    .trim()
    .regex(/^[!-~]{1,4000}$/, "A key has only visible ASCII characters, and no spaces.")
    .nullable()
    .describe("Never sent back. Null for a server that needs none"),
  concurrency: z.number().int().min(1).max(64).describe("The most calls at once, across all workers"),
};

export const modelChoiceSchema = z.object({ id: z.string(), name: z.string(), model: z.string() });

const endpointSchema = modelChoiceSchema.extend({
  baseUrl: z.string(),
  hasKey: z.boolean(),
  concurrency: z.number(),
  judges: z.number().describe("How many judges use it"),
  createdAt: z.iso.datetime(),
});

export const trialSchema = z.object({ ok: z.boolean(), message: z.string(), ms: z.number() });

export const modelContracts = {
  "GET /admin/models": {
    summary: "The model endpoints, by name",
    input: z.object(paged()),
    output: z.object({ models: z.array(endpointSchema), next }),
  },
  "POST /admin/models": {
    summary: "Add an OpenAI-compatible endpoint, which the leads of every project may then use",
    input: z.object({
      ...endpointFields,
      key: endpointFields.key.default(null),
      concurrency: endpointFields.concurrency.default(4),
    }),
    output: endpointSchema,
  },
  "PATCH /admin/models/{id}": {
    summary: "Change an endpoint. If it has a key, a new address needs the key again, or null",
    input: z.object(endpointFields).partial(),
    output: endpointSchema,
  },
  "DELETE /admin/models/{id}": { summary: "Remove an endpoint and its key. What its judges said stays" },
  "POST /admin/models/{id}/try": {
    summary: "Ask the endpoint for one short structured reply, with no retry",
    output: trialSchema,
  },
  "GET /projects/{slug}/models": {
    summary: "The endpoints that a lead may choose from, by name",
    input: z.object(paged(200)),
    output: z.object({ models: z.array(modelChoiceSchema), next }),
  },
} satisfies ContractGroup;

export type EndpointView = z.infer<typeof endpointSchema>;
export type ModelChoice = z.infer<typeof modelChoiceSchema>;
