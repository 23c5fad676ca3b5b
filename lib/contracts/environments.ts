import { z } from "zod";
import { checkSchema } from "@/lib/domain/environment/protocol";
import type { ContractGroup } from "./contract";
import { endpointFields, oneLine, trialSchema } from "./models";
import { next, paged } from "./paging";

const given = {
  name: oneLine(100, "Give the environment a name."),
  baseUrl: endpointFields.baseUrl.describe("What comes before /describe, such as http://localhost:4100"),
  key: endpointFields.key,
  concurrency: endpointFields.concurrency,
  timeoutMs: z.number().int().min(100).max(3_600_000).describe("How long one call may take"),
};

const choiceSchema = z.object({
  id: z.string(),
  name: z.string(),
  checks: z.array(checkSchema).describe("As it gave them when it was last tried"),
});

const environmentSchema = choiceSchema.extend({
  baseUrl: z.string(),
  hasKey: z.boolean(),
  concurrency: z.number(),
  timeoutMs: z.number(),
  projects: z.number().describe("How many projects use it"),
  createdAt: z.iso.datetime(),
});

const chosenSchema = z.object({ environment: choiceSchema.nullable() });

export const environmentContracts = {
  "GET /environment.schema.json": {
    summary: "The JSON Schema of the environment protocol's requests and replies",
    public: true,
    produces: ["application/json"],
  },
  "GET /admin/environments": {
    summary: "The environments, by name",
    input: z.object(paged()),
    output: z.object({ environments: z.array(environmentSchema), next }),
  },
  "POST /admin/environments": {
    summary: "Add an environment, which the lead of any project may then choose. Try it, to read its checks",
    input: z.object({
      ...given,
      key: given.key.default(null),
      concurrency: given.concurrency.default(4),
      timeoutMs: given.timeoutMs.default(300_000),
    }),
    output: environmentSchema,
  },
  "PATCH /admin/environments/{id}": {
    summary: "Change an environment. If it has a key, a new address needs the key again, or null",
    input: z.object(given).partial(),
    output: environmentSchema,
  },
  "DELETE /admin/environments/{id}": {
    summary: "Remove an environment and its key. Rollouts and the answers of probes stay",
  },
  "POST /admin/environments/{id}/try": {
    summary: "Ask the environment to describe itself, with no retry, and store its checks",
    output: trialSchema,
  },
  "GET /projects/{slug}/environments": {
    summary: "The environments that a lead may choose from, by name",
    input: z.object(paged(200)),
    output: z.object({ environments: z.array(choiceSchema), next }),
  },
  "GET /projects/{slug}/environment": {
    summary: "The project's environment, for a lead",
    output: chosenSchema,
  },
  "PUT /projects/{slug}/environment": {
    summary: "Choose the project's environment, to which its runs are sent with their metadata",
    input: z.object({ id: z.string().nullable().describe("Null for none") }),
    output: chosenSchema,
  },
} satisfies ContractGroup;

export type EnvironmentView = z.infer<typeof environmentSchema>;
export type EnvironmentChoice = z.infer<typeof choiceSchema>;
