import { z } from "zod";
import { auditSchema } from "@/lib/domain/credit/audit-schema";
import type { ContractGroup } from "./contract";
import { acknowledgeCount } from "./task-filter";

const rowSchema = auditSchema.extend({
  id: z.string().describe("A signal's id, `gold`, or `gold-marked` for gold without its inherited labels"),
  name: z.string(),
  kind: z.string().describe("The signal's kind, or `gold`"),
  from: z.enum(["scores", "labels"]).describe("Its scores where it has any, else its labels"),
});

const reportSchema = z.object({
  replays: z.array(z.object({ id: z.string(), name: z.string() })).describe("The 50 newest replay signals"),
  replay: z.string().nullable().describe("The id of the one whose effects these are"),
  runs: z.number().describe("Forked runs: the first 2,000 in the order of import"),
  laterRuns: z.number().describe("Forked runs beyond those, which are left out"),
  steps: z
    .object({
      resolved: z.number(),
      unresolved: z.number(),
      unmeasured: z.number(),
      unfinished: z.number().describe("Pending or failed"),
    })
    .describe("The forked steps of those runs"),
  rows: z.array(rowSchema).describe("Gold, then those of the 50 newest signals with a value on those runs"),
  silent: z.array(z.string()).describe("The names of those with no such value, gold among them"),
  older: z.number().describe("Signals beyond the 50, which are not audited"),
  withheld: z.number().describe("Tasks left out because the caller holds an open blind pass on them"),
});

export const creditAuditContracts = {
  "GET /projects/{slug}/credit-audit": {
    summary: "How well gold and each signal follow the measured effects of steps, for a lead",
    input: z.object({
      replay: z.string().max(100).optional().describe("A replay signal's id. Without it, the newest"),
      acknowledge: acknowledgeCount,
    }),
    output: reportSchema,
  },
} satisfies ContractGroup;

export type CreditAudit = z.infer<typeof reportSchema>;
export type AuditRow = z.infer<typeof rowSchema>;
