import { z } from "zod";

export const estimateSchema = z.object({
  value: z.number().nullable(),
  low: z.number().nullable(),
  high: z.number().nullable(),
  reason: z.string().optional().describe("Why the value, or only its 95% interval, is missing."),
});

export const figureSchema = estimateSchema.extend({
  n: z.number().describe("What was counted: answers, steps, passes or tasks."),
  clusters: z.number().int().describe("Goals that those belong to."),
});

export const agreementSummarySchema = z.object({
  n: z.number().int().describe("Items with two or more ratings."),
  clusters: z.number().int().describe("Goals that those items belong to."),
  percent: estimateSchema,
  cohenKappa: estimateSchema,
  cohenKappaLinear: estimateSchema,
  cohenKappaQuadratic: estimateSchema,
  fleissKappa: estimateSchema,
  krippendorffAlpha: estimateSchema,
  gwetAc1: estimateSchema,
});

export type Estimate = z.infer<typeof estimateSchema>;
export type Figure = z.infer<typeof figureSchema>;
export type AgreementSummary = z.infer<typeof agreementSummarySchema>;
export type StatisticName = Exclude<keyof AgreementSummary, "n" | "clusters">;
