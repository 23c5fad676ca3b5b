import { z } from "zod";
import { FAILURES, type FailureCause, MOST_SAMPLES, RUN_STATUSES, SCOPES } from "@/lib/domain/judges/terms";
import { MOST_JUDGE_PROBES } from "@/lib/domain/probes/terms";
import type { ContractGroup } from "./contract";
import { modelChoiceSchema, oneLine } from "./models";
import { next, paged } from "./paging";

const scope = z.enum(SCOPES).describe("Gold of the tuning split, gold of the held-back split, or no gold");
const budget = z
  .number()
  .int()
  .min(1)
  .max(1e12)
  .describe("Tokens, sent and received, at which the run pauses");

const settings = {
  endpointId: z.string().max(100),
  instructions: z.string().max(20_000).describe("Added to the rubric and the guidelines"),
  screenshots: z.boolean(),
  reference: z.boolean().describe("Whether the judge sees the reference answer"),
  probes: z
    .number()
    .int()
    .min(0)
    .max(MOST_JUDGE_PROBES)
    .describe("How many of the environment's checks it may call on each run"),
};

const runSchema = z.object({
  id: z.string(),
  version: z.number(),
  signalId: z.string(),
  scope,
  samples: z.number(),
  status: z.enum(RUN_STATUSES),
  reason: z.string().nullable().describe("Why it paused by itself, such as its budget or a wrong key"),
  total: z.number().describe("Judgments to make: runs times samples, less those that the version had"),
  done: z.number().describe("Judgments made, with those that failed"),
  failed: z.number(),
  failures: z.array(z.object({ cause: z.enum(Object.keys(FAILURES) as FailureCause[]), count: z.number() })),
  tokens: z.number(),
  estimated: z.boolean().describe("Some replies gave no usage, so their tokens are estimated"),
  budget: z.number(),
  createdAt: z.iso.datetime(),
});

const judgeSchema = z.object({
  id: z.string(),
  name: z.string(),
  endpoint: modelChoiceSchema.nullable().describe("Null once an admin has removed it"),
  instructions: z.string(),
  screenshots: z.boolean(),
  reference: z.boolean(),
  probes: z.number(),
  version: z
    .object({ number: z.number(), signalId: z.string(), model: z.string() })
    .nullable()
    .describe("The latest that was run"),
  changed: z.boolean().describe("The next run makes a new version"),
  heldBack: z.number().describe("How often it was run on the held-back split"),
  run: runSchema.nullable().describe("The open one, or else the latest"),
});

export const judgeContracts = {
  "GET /projects/{slug}/judges": {
    summary: "The project's judges, by name",
    input: z.object(paged()),
    output: z.object({
      judges: z.array(judgeSchema),
      heldBack: z.number().describe("How often any judge was run on the held-back split, deleted ones too"),
      hasChecks: z.boolean().describe("Whether the project has checks for a judge to probe with"),
      next,
    }),
  },
  "POST /projects/{slug}/judges": {
    summary: "Add a judge",
    input: z.object({
      name: oneLine(80, "Give the judge a name."),
      endpointId: settings.endpointId,
      instructions: settings.instructions.default(""),
      screenshots: settings.screenshots.default(true),
      reference: settings.reference.default(true),
      probes: settings.probes.default(0),
    }),
    output: judgeSchema,
  },
  "PATCH /judges/{id}": {
    summary: "Change a judge. Its next run makes a new version",
    input: z.object(settings).partial(),
    output: judgeSchema,
  },
  "DELETE /judges/{id}": { summary: "Delete a judge with its prompts and runs. Its signals stay" },
  "GET /judges/{id}/prompt": {
    summary: "The prompt that the judge's next run would use, or that of a version",
    input: z.object({ version: z.coerce.number().pipe(z.int32().min(1)).optional() }),
    output: z.object({
      version: z.number(),
      versions: z.array(z.number()).describe("Those that have been run, newest first"),
      frozen: z.boolean().describe("False until this version is first run"),
      model: z.string(),
      text: z.string().describe("The system message. The run follows as the user's"),
      schema: z.string().describe("The JSON schema of a reply"),
    }),
  },
  "GET /judges/{id}/scopes": {
    summary: "How many runs each scope has, and how many of them the next run's version has judged",
    output: z.object({ scopes: z.array(z.object({ scope, runs: z.number(), judged: z.number() })) }),
  },
  "GET /judges/{id}/runs": {
    summary: "A judge's runs, newest first",
    input: z.object(paged(20)),
    output: z.object({ runs: z.array(runSchema), next }),
  },
  "POST /judges/{id}/runs": {
    summary: "Run a judge on what its version has not judged. One run of a judge may be open at a time",
    input: z.object({
      scope: scope.default("tuning"),
      samples: z.number().int().min(1).max(MOST_SAMPLES).default(1).describe("Judgments of each run"),
      budget: budget.default(1_000_000),
    }),
    output: runSchema,
  },
  "GET /judge-runs/{id}": { summary: "A judge's run, with its progress", output: runSchema },
  "POST /judge-runs/{id}/pause": { summary: "Pause a run. Calls under way are kept", output: runSchema },
  "POST /judge-runs/{id}/resume": {
    summary: "Resume a paused run, with a higher budget if it has spent its own",
    input: z.object({ budget: budget.optional() }),
    output: runSchema,
  },
  "POST /judge-runs/{id}/cancel": { summary: "End a run. What it has judged stays", output: runSchema },
  "POST /judge-runs/{id}/retry": {
    summary: "Ask again for the failed judgments of a run that has stopped, and finish it",
    input: z.object({ budget: budget.optional() }),
    output: runSchema,
  },
} satisfies ContractGroup;

export type JudgeView = z.infer<typeof judgeSchema>;
export type JudgeRunView = z.infer<typeof runSchema>;
