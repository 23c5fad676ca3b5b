import { z } from "zod";
import { DEFAULT_LAMBDA, MOST_UPLOADED, ROLLOUT_BYTES } from "@/lib/domain/credit/terms";
import type { ContractGroup } from "./contract";
import { signalName } from "./predictions";
import { acknowledgeCount } from "./task-filter";

const reportSchema = z.object({
  signal: z.object({ id: z.string(), name: z.string() }),
  rollouts: z.number(),
  steps: z.number(),
  runs: z.number(),
  replaced: z.number().describe("Those of the steps that the signal had rollouts for, which are gone"),
  imagesLeftOut: z.number().describe("The steps of uploaded rollouts keep no images"),
});

const LAMBDA = "Give a number from 0 to 1.";
const signalId = z.string().max(100).describe("A replay signal");

export const rolloutContracts = {
  "POST /projects/{slug}/rollouts": {
    summary: `Upload up to ${MOST_UPLOADED.toLocaleString("en")} rollouts in ${ROLLOUT_BYTES / 1024 ** 2} MB as a replay signal, or add to one, for a lead. All are stored, or none`,
    accepts: "application/octet-stream",
    input: z.object({
      name: signalName.describe("The signal's. Its rollouts from the same steps are replaced"),
    }),
    output: reportSchema,
  },
  "GET /projects/{slug}/targets": {
    summary:
      "Download a replay signal's training targets, one line a forked step, for a lead, who is then never given a blind pass on their tasks. The header Goldstep-Tasks counts its tasks, and Goldstep-Withheld those that the caller is blind to",
    input: z.object({
      signalId,
      lambda: z.coerce
        .number(LAMBDA)
        .min(0, LAMBDA)
        .max(1, LAMBDA)
        .default(DEFAULT_LAMBDA)
        .describe("Of generalized advantage estimation"),
      acknowledge: acknowledgeCount.describe(
        "A lead who could still label one of the tasks gets a 409 with the code would-expose unless this is true",
      ),
    }),
    produces: ["application/x-ndjson"],
  },
  "GET /projects/{slug}/targets/summary": {
    summary: "What a download of training targets would hold, without showing any",
    input: z.object({ signalId }),
    output: z.object({
      tasks: z.number(),
      withheld: z.number().describe("Tasks that the caller is blind to, whether or not they were forked"),
      forfeitsPasses: z.boolean().describe("The caller could still label one of the tasks"),
    }),
  },
} satisfies ContractGroup;

export type RolloutReport = z.infer<typeof reportSchema>;
