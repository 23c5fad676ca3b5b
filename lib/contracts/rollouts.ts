import { z } from "zod";
import { CREDIT_STATUSES, type StepCredit } from "@/lib/domain/credit/terms";

export const creditStatusSchema = z.enum(CREDIT_STATUSES);

export const stepCreditSchema = z.object({
  step: z.number(),
  promise: z.number().nullable().describe("The mean return of the recorded action's rollouts"),
  effect: z.number().nullable().describe("The promise less the mean of the alternatives' means"),
  interval: z.tuple([z.number(), z.number()]).nullable().describe("95%, of the effect"),
  status: creditStatusSchema,
  branches: z
    .array(z.object({ name: z.string(), rollouts: z.number(), mean: z.number() }))
    .describe("The factual one first"),
}) satisfies z.ZodType<StepCredit>;
