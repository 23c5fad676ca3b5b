import { z } from "zod";
import { agreementSummarySchema, estimateSchema } from "@/lib/domain/agreement/estimate";
import { scopeSchema } from "@/lib/domain/rubric/schema";
import { TASK_STATES } from "@/lib/domain/workflow/states";
import type { ContractGroup } from "./contract";

const withheld = z.number().describe("Tasks left out because the caller holds an open blind pass on them");

const progressSchema = z.object({
  total: z.number().describe("The counts by state, and the withheld tasks"),
  gold: z.number(),
  states: z.record(z.enum(TASK_STATES), z.number()),
  uncounted: z
    .literal(true)
    .optional()
    .describe("All are withheld, as the caller may be given hidden checks"),
  withheld,
});

const fieldAgreementSchema = z.object({
  scope: scopeSchema,
  key: z.string(),
  label: z.string(),
  all: agreementSummarySchema,
  withoutInherited: agreementSummarySchema
    .optional()
    .describe("For the step label: only the steps that both people marked themselves"),
});

const auditsSchema = z.object({
  waiting: z.number(),
  auditing: z.number(),
  agree: z.number(),
  disagree: z.number(),
  rate: estimateSchema.extend({ n: z.number(), clusters: z.number() }).describe("The share that agree"),
  undrawn: z.number().describe("Approvals that have not been part of a draw"),
  latest: z.array(
    z.object({
      taskId: z.string(),
      trajectoryId: z.string(),
      auditor: z.string(),
      decision: z.enum(["agree", "disagree"]),
      differing: z.number(),
      compared: z.number(),
      at: z.iso.datetime(),
    }),
  ),
});

export const reportContracts = {
  "GET /projects/{slug}/progress": { summary: "How many tasks are in each state", output: progressSchema },
  "GET /projects/{slug}/agreement": {
    summary: "Agreement per field between first blind submissions, and the audit results, for a lead",
    output: z.object({
      tasks: z.number().describe("Tasks with a blind submission from both annotator and reviewer"),
      fields: z.array(fieldAgreementSchema),
      audits: auditsSchema,
      withheld,
    }),
  },
} satisfies ContractGroup;

export type ProjectProgress = z.infer<typeof progressSchema>;
export type FieldAgreement = z.infer<typeof fieldAgreementSchema>;
export type Audits = z.infer<typeof auditsSchema>;
