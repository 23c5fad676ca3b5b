import { z } from "zod";
import { figureSchema } from "@/lib/domain/agreement/estimate";
import {
  bestOfNSchema,
  comparisonSchema,
  meanCostSchema,
  policyScoreSchema,
  probeGainSchema,
  scorecardSchema,
  sharedErrorsSchema,
} from "@/lib/domain/signals/report";
import { SPLITS } from "@/lib/domain/signals/split";
import type { ContractGroup } from "./contract";
import { next, paged } from "./paging";
import { acknowledgeCount } from "./task-filter";

const id = z.string().max(100);
const label = z.literal([-1, 0, 1]).nullable();
const policyName = { name: z.string().nullable(), version: z.string().nullable() };

const coverage = {
  pending: z
    .number()
    .describe("Gold tasks that have yet to be read, and are left out. Ask again until it is 0"),
  withheld: z.number().describe("Tasks left out because the caller holds an open blind pass on them"),
};

const filterSchema = z.object({
  policy: id.optional().describe("The id of one of the leaderboard's `policies`"),
  split: z.enum(SPLITS).optional().describe("Without it, all goals"),
  common: z.stringbool().optional().describe("Only the runs that every scored signal has a record for"),
  acknowledge: acknowledgeCount,
});

const rowSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.string(),
  helped: z.number().describe("Gold runs left out because it assisted them, or they were adopted from it"),
  heldBack: z
    .number()
    .optional()
    .describe("For a judge: how often its versions were run on the held-back split"),
  card: scorecardSchema.nullable(),
  cost: meanCostSchema.optional().describe("The mean for a gold run, where it is known"),
  withoutProbes: probeGainSchema
    .extend({ id: z.string(), name: z.string() })
    .optional()
    .describe("For a version with probes: it less the same judge's nearest scored version without"),
  unscored: z
    .enum(["tuning-only", "own-gold", "no-records"])
    .optional()
    .describe("Why it has no card: not run on this split, it helped to make the gold, or it has no record"),
  beatsBaseline: z
    .boolean()
    .nullable()
    .describe("Whether it labels more of its own steps right than always +1. Null where it labels none"),
});

const boardSchema = z.object({
  signals: z.array(rowSchema).describe("The 50 newest"),
  older: z.number().describe("Signals beyond those, which are not scored"),
  runs: z.number().describe("Gold runs that match the filters"),
  baseline: scorecardSchema.describe("Of a judge that always says +1"),
  humans: z
    .object({
      runs: z.number().describe("Those that two people labelled blind, with no suggestions"),
      stepAccuracy: figureSchema,
      firstErrorAccuracy: figureSchema,
      kappa: figureSchema,
      outcomeAccuracy: figureSchema,
      pending: z.number().describe("Tasks whose latest submissions are not in these figures yet"),
    })
    .describe("Agreement between first blind submissions"),
  shared: sharedErrorsSchema.describe("Among the scored signals, taking the newest version of each judge"),
  policies: z
    .array(z.object({ id: z.string(), ...policyName, runs: z.number() }))
    .describe("The 200 with most gold runs, whatever the filters"),
  ...coverage,
});

const detailSchema = z.object({
  policies: z.array(policyScoreSchema.extend(policyName)).describe("The 200 with most gold runs"),
  uncovered: z
    .array(z.object({ ...policyName, runs: z.number() }))
    .describe("Policies whose runs it scores, and that have no gold to score it on. The 200 with most runs"),
  bestOfN: bestOfNSchema,
  comparison: comparisonSchema.describe("On the runs on which both may be scored"),
  ...coverage,
});

const stepSchema = z.object({
  taskId: z.string(),
  trajectoryId: z.string(),
  goal: z.string().describe("The start of its text, as for every text here"),
  step: z.number().describe("From 0"),
  text: z.string().describe("The agent's message, or else its reasoning"),
  actions: z.array(z.object({ call: z.string(), result: z.string() })).describe("The first three"),
  gold: z.object({
    label,
    reason: z.string().nullable(),
    root: z.number().optional().describe("The earlier step whose error it carries, and whose note this is"),
  }),
  signals: z.array(
    z.object({ name: z.string(), label, reason: z.string().nullable(), failure: z.string().optional() }),
  ),
});

export const leaderboardContracts = {
  "GET /projects/{slug}/leaderboard": {
    summary: "Every signal scored against current gold, beside the baseline and human agreement, for a lead",
    input: filterSchema,
    output: boardSchema,
  },
  "GET /projects/{slug}/leaderboard/detail": {
    summary: "One signal by policy, as a picker of runs, and against another signal, for a lead",
    input: filterSchema.extend({
      signal: id,
      against: id.optional().describe("Another signal's id. Without it, the baseline"),
    }),
    output: detailSchema,
  },
  "GET /projects/{slug}/leaderboard/steps": {
    summary: "The steps in a cell of a confusion matrix, or that signals share an error on, with reasons",
    input: filterSchema.extend({
      signal: id.optional().describe("With `gold` and `said`: a cell of this signal's matrix"),
      gold: z.enum(["-1", "0", "1"]).optional(),
      said: z.enum(["-1", "0", "1", "missing"]).optional(),
      shared: z.enum(["all", "most", "sameLabel"]).optional().describe("In place of a cell"),
      ...paged(10),
      page: z.coerce.number().int().min(1).max(1_000_000).default(1).describe("In place of `cursor`"),
    }),
    output: z.object({
      steps: z.array(stepSchema).describe("In the order of import"),
      total: z.number(),
      pages: z.number(),
      next,
      ...coverage,
    }),
  },
} satisfies ContractGroup;

export type BoardFilter = Partial<z.infer<typeof filterSchema>>;
export type Leaderboard = z.infer<typeof boardSchema>;
export type BoardRow = z.infer<typeof rowSchema>;
export type SignalDetail = z.infer<typeof detailSchema>;
export type JudgedStep = z.infer<typeof stepSchema>;
