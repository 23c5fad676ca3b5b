import { z } from "zod";
import { figureSchema } from "../agreement/estimate";
import { LEFT_OUT, type LeftOut, VERDICTS } from "./audit-terms";

export const auditSchema = z.object({
  correlation: figureSchema.describe("The median of the runs' Spearman correlations with the effect"),
  shuffled: z
    .object({ median: z.number(), low: z.number(), high: z.number(), shuffles: z.number() })
    .nullable()
    .describe("The same with each run's values shuffled: the middle, and the range of 95% of shuffles"),
  p: z.number().nullable().describe("Two-sided, from the shuffles"),
  adjustedP: z.number().nullable().describe("By Benjamini-Hochberg, over all the rows"),
  leftOut: z
    .record(z.enum(Object.keys(LEFT_OUT) as LeftOut[]), z.number())
    .describe("Forked runs with no correlation, by reason"),
  sign: z.object({
    agreement: figureSchema.describe("Among steps with a resolved effect and a value that has a sign"),
    chance: z.number().nullable().describe("What the same signs would get if dealt at random"),
    alwaysGood: z.number().nullable().describe("What +1 on each of those steps would get"),
    pivot: z.number().describe("Values above it are positive"),
    neutral: z.number().describe("Resolved steps left out because their value is the pivot"),
    missing: z.number().describe("Resolved steps left out because they have no value"),
  }),
  verdict: z.enum(VERDICTS),
  says: z.string().describe("What the result supports, and what it does not"),
});

export type Audit = z.infer<typeof auditSchema>;
