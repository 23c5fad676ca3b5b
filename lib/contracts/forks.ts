import { z } from "zod";
import {
  DEFAULT_FORK_SETTINGS as DEFAULTS,
  FORK_STATUSES,
  LEAST_ROLLOUTS,
  MOST_ALTERNATIVES,
  MOST_FORKED_STEPS,
  MOST_ROLLOUTS,
} from "@/lib/domain/forks/terms";
import { RUN_STATUSES } from "@/lib/domain/judges/terms";
import { turnSchema } from "@/lib/domain/trajectory/turn";
import { stepViewSchema } from "@/lib/domain/trajectory/view";
import type { ContractGroup } from "./contract";
import { oneLine } from "./models";
import { next, paged } from "./paging";
import { taskFilterSchema } from "./task-filter";

const id = z.string().max(100);
const status = z.enum(FORK_STATUSES);
const budget = z.int32().min(1).describe("Calls to the environment at which the job pauses");
const rollouts = z.int().min(LEAST_ROLLOUTS).max(MOST_ROLLOUTS);
const signalId = id.optional().describe("A replay signal. By default, the first of `signals`");
const signals = z.array(z.object({ id: z.string(), name: z.string() })).describe("Replay signals");
const withheld = z.number().describe("Tasks left out because the caller holds an open blind pass on them");
const acknowledge = z
  .stringbool()
  .default(false)
  .describe("A lead who also labels gets a 409 with the code would-expose unless this is true");

const chosenSchema = z.object({
  taskId: id,
  step: z.int32().min(0),
  turn: turnSchema.optional().describe("An alternative to try, besides those that the policy offers"),
});

const startSchema = z
  .object({
    steps: z.array(chosenSchema).min(1).max(MOST_FORKED_STEPS).optional().describe("These steps"),
    ids: z.array(id).min(1).max(MOST_FORKED_STEPS).optional().describe("Or every step of these tasks"),
    // Strict, since a misspelt key would widen it to every task.
    filter: taskFilterSchema.strict().optional().describe("Or every step of the tasks that match"),
    sample: z
      .object({
        runs: z.int().min(1).max(MOST_FORKED_STEPS),
        steps: z.int().min(1).max(MOST_FORKED_STEPS).describe("The most from each run"),
        seed: z.int32().min(0).default(1),
      })
      .optional()
      .describe("Takes only a sample of those tasks and steps, spread over policies and agents"),
    acknowledge: z
      .boolean()
      .default(false)
      .describe("As for the list of tasks, where the filter reads labels"),
    signal: oneLine(80, "Give the signal a name.")
      .optional()
      .describe("The replay signal's name. By default, the last that this environment filled, or a new one"),
    factual: rollouts.default(DEFAULTS.factual).describe("Rollouts of the recorded action"),
    alternatives: z
      .int()
      .min(0)
      .max(MOST_ALTERNATIVES)
      .default(DEFAULTS.alternatives)
      .describe("Distinct alternatives to ask the policy for"),
    rollouts: rollouts.default(DEFAULTS.rollouts).describe("Rollouts of each alternative"),
    budget: budget
      .optional()
      .describe("Calls at which the job pauses. By default, its cost and a tenth more"),
  })
  .refine(
    ({ steps, ids, filter }) => [steps, ids, filter].filter(Boolean).length === 1,
    "Give one of steps, ids and filter",
  )
  .refine(({ steps, sample }) => !steps || !sample, "A sample is taken from ids or a filter");

const jobSchema = z.object({
  id: z.string(),
  signalId: z.string(),
  signal: z.string(),
  status: z.enum(RUN_STATUSES),
  reason: z.string().nullable().describe("Why it paused by itself"),
  factual: z.number(),
  alternatives: z.number(),
  rollouts: z.number(),
  steps: z.number(),
  done: z.number().describe("Steps that it is through with, failed ones too"),
  calls: z
    .number()
    .nullable()
    .describe("So far, failed ones too. Null while the caller is blind to a task of its signal"),
  budget: z.number(),
  createdAt: z.iso.datetime(),
});

const effectSchema = z.object({
  step: z.number(),
  status,
  promise: z.number().nullable().describe("The mean factual return"),
  effect: z.number().nullable().describe("The promise less the mean of the alternatives' means"),
  interval: z.tuple([z.number(), z.number()]).nullable().describe("95%"),
  rollouts: z.number().describe("Over all its branches"),
  alternatives: z.number(),
  problem: z.string().nullable().describe("Why it failed, or why it is pending and not moving"),
});

const rowSchema = effectSchema.extend({
  taskId: z.string(),
  trajectoryId: z.string(),
  goal: z.string(),
  agent: z.string().describe("The policy, and who acted in a run with several agents"),
  action: z.string().describe("In words"),
});

const branchSchema = z.object({
  name: z.string(),
  kind: z.enum(["factual", "sampled", "given", "uploaded"]),
  turn: turnSchema.nullable().describe("Null for an uploaded alternative"),
  returns: z.array(z.number()),
  mean: z.number(),
  kept: z
    .array(z.object({ number: z.number(), return: z.number(), steps: z.array(stepViewSchema) }))
    .describe("The rollouts whose steps were kept. Their indexes go on from the forked step's"),
});

const counts = z.record(status, z.number());

export const forkContracts = {
  "POST /projects/{slug}/forks": {
    summary: "Fork steps, for a lead. A step that was forked before gets only the rollouts that it lacks",
    input: startSchema,
    output: jobSchema,
  },
  "POST /projects/{slug}/forks/preview": {
    summary: "What forking would cost. It changes nothing",
    input: startSchema,
    output: z.object({
      signal: z.string(),
      runs: z.number(),
      steps: z.number(),
      calls: z.number().describe("The most that it takes if none fails"),
      budget: z.number().describe("The default"),
      withheld,
    }),
  },
  "GET /projects/{slug}/forks": {
    summary:
      "Forked steps, most harmful first, for a lead, who is then never given a blind pass on their tasks",
    input: z.object({
      signalId,
      status: status.optional(),
      agent: z.string().max(2000).optional(),
      acknowledge,
      ...paged(),
    }),
    output: z.object({
      environment: z.string().nullable().describe("The name of the project's"),
      signals,
      signalId: z.string().nullable(),
      counts,
      agents: z.array(z.object({ agent: z.string(), counts })).describe("The 50 with the most forked steps"),
      steps: z.array(rowSchema),
      withheld,
      next,
    }),
  },
  "GET /projects/{slug}/fork-jobs": {
    summary: "The project's fork jobs, newest first",
    input: z.object(paged(20)),
    output: z.object({
      environment: z.string().nullable().describe("The name of the project's"),
      jobs: z.array(jobSchema),
      next,
    }),
  },
  "GET /fork-jobs/{id}": { summary: "A fork job, with its progress", output: jobSchema },
  "POST /fork-jobs/{id}/pause": { summary: "Pause a fork job. Calls under way are kept", output: jobSchema },
  "POST /fork-jobs/{id}/resume": {
    summary: "Resume a paused fork job, with a higher budget if it has spent its own",
    input: z.object({ budget: budget.optional() }),
    output: jobSchema,
  },
  "POST /fork-jobs/{id}/cancel": { summary: "End a fork job. Its rollouts stay", output: jobSchema },
  "GET /tasks/{id}/forks": {
    summary: "A task's forked steps, for a lead, who is then never given a blind pass on it",
    input: z.object({ signalId, acknowledge }),
    output: z.object({
      environment: z.string().nullable().describe("The name of the project's"),
      signals: signals.describe("The replay signals that have something on this task"),
      signalId: z.string().nullable(),
      steps: z.array(effectSchema),
    }),
  },
  "GET /tasks/{id}/forks/{step}": {
    summary: "The branches from one step, the factual one first",
    input: z.object({ signalId, acknowledge }),
    output: z.object({ branches: z.array(branchSchema) }),
  },
  "GET /tasks/{id}/branch-images/{hash}": {
    summary: "An image of a branch, for a lead who has been shown the task's labels",
    input: z.object({ width: z.enum(["160", "320"]).optional().describe("For a thumbnail") }),
    produces: ["image/png", "image/jpeg", "image/webp", "image/gif"],
  },
} satisfies ContractGroup;

export type ForkChoice = Pick<
  z.input<typeof startSchema>,
  "steps" | "ids" | "filter" | "sample" | "acknowledge"
>;
export type ForkJobView = z.infer<typeof jobSchema>;
export type StepEffect = z.infer<typeof effectSchema>;
export type ForkedStepRow = z.infer<typeof rowSchema>;
export type BranchView = z.infer<typeof branchSchema>;
export type ForkCounts = z.infer<typeof counts>;
