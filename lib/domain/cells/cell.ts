import { z } from "zod";
import { probeSchema } from "../probes/probe";
import { boxSchema } from "../trajectory/schema";

const stepIndex = z.number().int().min(0);

const rangesSchema = z.array(z.tuple([stepIndex, stepIndex])).describe("First and last step of each range");
export const valueSchema = z.union([z.string(), z.number(), z.boolean(), rangesSchema]);

export const probeEvidenceSchema = z.object({
  kind: z.literal("probe"),
  step: stepIndex.describe("The last one, as a probe looks at the state after it"),
  ...probeSchema.shape,
  imported: z.literal(true).optional().describe("It came in a file, and this project never ran it"),
});

export const evidenceSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("region"),
    step: stepIndex,
    image: z.enum(["before", "after"]),
    box: boxSchema,
  }),
  z.object({
    kind: z.literal("text"),
    step: stepIndex,
    part: z.string().max(100).optional().describe("Where in the step, such as reasoning or actions.0.result"),
    quote: z.string().min(1).max(2000),
  }),
  probeEvidenceSchema,
]);

/** What a person entered. It may hold a note and no value, as on an inherited label. */
export const markSchema = z.object({
  value: valueSchema.nullable(),
  note: z.string().optional(),
  evidence: z.array(evidenceSchema).optional(),
  bulk: z.boolean().optional().describe("Set by a key that answers many cells at once"),
});

const originSchema = z.enum(["marked", "root", "carried", "inherited", "recovered", "derived"]);

/** An answer once propagation and the rubric's rules are applied. */
export const cellSchema = markSchema.extend({
  value: valueSchema,
  origin: originSchema.optional(),
  root: z.number().optional().describe("The step of the root error that this label belongs to"),
});
export const cellsSchema = z.record(z.string(), cellSchema);

export type Ranges = z.infer<typeof rangesSchema>;
export type Value = z.infer<typeof valueSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type ProbeEvidence = z.infer<typeof probeEvidenceSchema>;
export type Origin = z.infer<typeof originSchema>;
export type Mark = z.infer<typeof markSchema>;
export type Marks = Record<string, Mark>;
export type Cell = z.infer<typeof cellSchema>;
export type Cells = Record<string, Cell>;
