import { z } from "zod";
import { figureSchema } from "../agreement/estimate";
import { COMPARED, FIGURES, PICKS } from "./figures";
import type { Answers } from "./prediction";

/** What a signal says of each gold run, in the order of the runs: undefined where it has no record. */
export type Predicted = readonly (Answers | undefined)[];

const count = z.number().int();
const each = <const Key extends string, Value extends z.ZodType>(keys: readonly Key[], value: Value) =>
  Object.fromEntries(keys.map((key) => [key, value])) as Record<Key, Value>;

const countedSchema = figureSchema.extend({
  count: z.number().optional().describe("Present where the value is this count over n."),
});

export const scorecardSchema = z.object({
  runs: count.describe("Gold runs that it was scored on."),
  missingRuns: count.describe("Those for which it has no record."),
  failedRuns: count.describe("Those whose record is a failure."),
  ...each(FIGURES, countedSchema),
  confusion: z
    .array(z.array(count))
    .describe("Steps. Rows are gold -1, 0 and +1; columns are predicted -1, 0, +1 and missing."),
  calibration: z.object({
    bins: z
      .array(z.object({ from: z.number(), to: z.number(), meanScore: z.number(), observed: countedSchema }))
      .describe("Each tenth of the scale that holds a score, with the share of its steps that are +1."),
    reason: z.string().optional().describe("Why there are no bins."),
  }),
});

export const differenceSchema = figureSchema.extend({
  excludesZero: z.boolean().describe("Whether the 95% interval lies wholly on one side of 0."),
});

export const comparisonSchema = z.object({
  differences: z.object(each(COMPARED, differenceSchema)).describe("The first signal less the second."),
  steps: z
    .object({ both: count, onlyA: count, onlyB: count, neither: count })
    .describe("Gold steps, by which signal labelled them right."),
});

export const costSchema = z.object({
  tokens: z.number().describe("Sent and received, over all turns."),
  estimated: z.boolean().describe("Some replies gave no usage."),
  probes: z.number(),
  probeBudget: count.describe("The probes that it was allowed for a run."),
});

export const meanCostSchema = costSchema.extend({ runs: count.describe("Those whose cost is known.") });

export const probeGainSchema = z.object({
  runs: count.describe("Those that both judged."),
  outcomeAccuracy: differenceSchema,
  stepAccuracy: differenceSchema,
  extraTokens: z.number().nullable().describe("For a run. Null where no run has a known cost in both."),
});

const overlapSchema = z.object({
  observed: countedSchema,
  independent: z
    .number()
    .nullable()
    .describe("The share expected if, given the gold label, the signals erred independently."),
});

export const sharedErrorsSchema = z.object({
  signals: count.describe("Those of the chosen signals that give labels. Fewer than 2 share nothing."),
  all: overlapSchema.describe("Steps that every signal gets wrong. A missing label is wrong."),
  most: overlapSchema.describe("Steps that more than half get wrong."),
  sameLabel: overlapSchema.describe("Steps to which every signal gives the same wrong label."),
});

export const policyScoreSchema = z.object({
  policy: z.string(),
  runs: count,
  stepAccuracy: countedSchema,
  firstErrorAccuracy: countedSchema,
  outcomeAccuracy: countedSchema,
  auroc: countedSchema,
});

export const bestOfNSchema = z.object({
  goals: count.describe("Goals with two or more runs that have a gold outcome."),
  runs: count.describe("The runs of those goals."),
  from: z.enum(["scores", "labels"]).describe("What the runs were ranked by."),
  ...each([...PICKS, "random", "perfect"], figureSchema),
});

export type Counted = z.infer<typeof countedSchema>;
export type Scorecard = z.infer<typeof scorecardSchema>;
export type Difference = z.infer<typeof differenceSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type Cost = z.infer<typeof costSchema>;
export type MeanCost = z.infer<typeof meanCostSchema>;
export type ProbeGain = z.infer<typeof probeGainSchema>;
export type SharedErrors = z.infer<typeof sharedErrorsSchema>;
export type PolicyScore = z.infer<typeof policyScoreSchema>;
export type BestOfN = z.infer<typeof bestOfNSchema>;
export type SharedKind = Exclude<keyof SharedErrors, "signals">;

/** A step of the run at this index of the gold runs. */
export interface StepRef {
  run: number;
  step: number;
}
