import { z } from "zod";
import { PREDICTION_BYTES, PROBLEM_TITLES, type ProblemKind } from "@/lib/domain/signals/problems";
import { SPLITS } from "@/lib/domain/signals/split";
import type { ContractGroup } from "./contract";
import { next, paged } from "./paging";

const signalSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: z
    .enum(["labels", "upload", "judge", "replay"])
    .describe("`labels` came with an import, and `replay` has rollouts"),
  source: z.string(),
  split: z.enum(SPLITS).describe("The goals that it was run on"),
  createdAt: z.iso.datetime(),
  runs: z.number().describe("The runs that it has a record for, failed ones included"),
  failed: z.number(),
  hasLabels: z.boolean().describe("On steps"),
  hasScores: z.boolean(),
  hasEntropy: z.boolean(),
  samples: z.number().describe("The most judgments of one run. 0 where no run has several"),
});

export const LISTED_PROBLEMS = 100;

const NAME = "A signal's name is one line of 1 to 100 characters.";

export const signalName = z
  .string(NAME)
  .trim()
  .min(1, NAME)
  .max(100, NAME)
  .refine((name) => !/\p{Cc}/u.test(name), NAME);

const reportSchema = z.object({
  signal: z.object({ id: z.string(), name: z.string() }),
  records: z.number().describe("In the file"),
  stored: z.number().describe("The records that were kept, failed ones included"),
  failed: z.number().describe("The kept records that say that the judge failed"),
  runs: z.number().describe("The runs that the kept records are for"),
  replaced: z.number().describe("Those of the runs that the signal had a record for already"),
  missing: z.number().describe("The project's runs that the signal still has no record for"),
  problems: z.array(
    z.object({
      kind: z.enum(Object.keys(PROBLEM_TITLES) as ProblemKind[]),
      count: z.number(),
      first: z.array(z.object({ line: z.number(), cause: z.string() })).describe(`Up to ${LISTED_PROBLEMS}`),
    }),
  ),
});

export const predictionContracts = {
  "POST /projects/{slug}/predictions": {
    summary: `Upload up to ${PREDICTION_BYTES / 1024 ** 2} MB of predictions as a signal, or add to one, for a lead`,
    accepts: "application/octet-stream",
    input: z.object({
      name: signalName.describe("The signal's. Its records for the same runs are replaced"),
    }),
    output: reportSchema,
  },
  "DELETE /predictions/{id}": { summary: "Delete any signal but imported labels, for a lead" },
  "GET /projects/{slug}/predictions": {
    summary: "The project's signals of every kind, oldest first, for a lead",
    input: z.object(paged()),
    output: z.object({ signals: z.array(signalSchema), next }),
  },
} satisfies ContractGroup;

export type SignalSummary = z.infer<typeof signalSchema>;
export type UploadReport = z.infer<typeof reportSchema>;
