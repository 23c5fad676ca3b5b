import { z } from "zod";
import { agreementSummarySchema, figureSchema } from "../agreement/estimate";
import { PASS_ROLES } from "../project/roles";
import { scopeSchema } from "../rubric/schema";
import { QUEUES } from "./facts";
import { FIRST_ERROR_ASPECTS, GOLD_UNITS, PERSON_MEASURES, type Selection } from "./selection";

const period = { since: z.iso.date(), until: z.iso.date() };

export const agreementReportSchema = z.object({
  tasks: z.number().describe("Tasks with two or more blind submissions"),
  fields: z.array(
    z.object({
      id: z.string(),
      scope: scopeSchema,
      key: z.string(),
      label: z.string(),
      all: agreementSummarySchema,
      withoutInherited: agreementSummarySchema.optional().describe("For the step label"),
    }),
  ),
  firstError: z
    .record(z.enum(FIRST_ERROR_ASPECTS), figureSchema)
    .nullable()
    .describe(
      "same: one step, or none for both. whether: on there being any. where, near: the step, or within one, when both found any",
    ),
  detail: z
    .object({
      field: z.string(),
      values: z.array(z.string()),
      matrix: z
        .array(z.array(z.object({ count: z.number(), share: figureSchema })))
        .nullable()
        .describe(
          "Rows are the annotator's answer, columns the reviewer's or later annotator's. None for a free answer",
        ),
      pairs: z.array(z.object({ who: z.string(), partner: z.string(), agreement: figureSchema })),
      trend: z.array(z.object({ ...period, agreement: figureSchema })),
      periodDays: z.number(),
    })
    .nullable()
    .describe("Of the chosen field"),
});

export const personSchema = z.object({
  id: z.string(),
  roles: z.array(z.enum(PASS_ROLES)).describe("Those that they have worked in"),
  figures: z.record(z.enum(PERSON_MEASURES), figureSchema).describe("Time is in milliseconds a step"),
  excess: figureSchema.describe("Their disagreement less that of others who had the same partners"),
  flagged: z.array(z.enum(PERSON_MEASURES)),
});

export const findingSchema = z.object({
  kind: z.enum(["person", "field", "gold", "queue"]),
  subject: z.string().describe("The person's or field's id, or the queue"),
  title: z.string(),
  reasons: z.array(
    z.object({
      text: z.string(),
      selection: z
        .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
        .describe("The query that lists the items behind it"),
    }),
  ),
  advice: z.string(),
});

export const goldReportSchema = z.object({
  wrong: z
    .record(z.enum(GOLD_UNITS), figureSchema)
    .describe("The share of audited gold that adjudication changed"),
  unaudited: z.number().describe("Gold tasks made here that no audit has checked"),
  left: figureSchema.describe("How many of those hold an error"),
  awaitingRuling: z.number().describe("Audits that wait for adjudication, and are not counted yet"),
});

export const gateReportSchema = z.object({
  actual: figureSchema.describe("The share of first comparisons that was not approved"),
  settings: z.array(
    z.object({
      threshold: z.number(),
      tolerance: z.number(),
      concessions: z.boolean(),
      sentBack: figureSchema,
    }),
  ),
});

export const flowReportSchema = z.object({
  queues: z.array(
    z.object({
      queue: z.enum(QUEUES),
      depth: z.number(),
      oldestMs: z.number().nullable().describe("The longest that a task now in it has been in its state"),
      wait: figureSchema.describe("Milliseconds that a task spent in it, of those that have left it"),
    }),
  ),
  throughput: z.array(z.object({ ...period, approved: z.number() })),
  periodDays: z.number(),
  remaining: z.number(),
  pace: figureSchema.extend(period).describe("Approvals a day over the last whole days, which n counts"),
  daysLeft: figureSchema,
});

export type AgreementReport = z.infer<typeof agreementReportSchema>;
export type PersonReport = z.infer<typeof personSchema>;
export type GoldReport = z.infer<typeof goldReportSchema>;
export type GateReport = z.infer<typeof gateReportSchema>;
export type FlowReport = z.infer<typeof flowReportSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type Reason = Finding["reasons"][number];

export const reason = (text: string, selection: Selection): Reason => ({
  text,
  selection: Object.fromEntries(Object.entries(selection).filter(([, value]) => value !== undefined)),
});
