import { z } from "zod";
import { ZERO_TREATMENTS } from "@/lib/domain/cells/zero";
import type { ContractGroup } from "./contract";
import { acknowledgeCount, taskFilterSchema } from "./task-filter";

const selection = taskFilterSchema.extend({
  format: z.string().default("goldstep").describe("One of the formats that the summary lists"),
});

const formatSchema = z.object({
  id: z.string(),
  group: z.string(),
  title: z.string(),
  description: z.string(),
  fileStem: z.string().optional(),
  extension: z.string(),
  hasImages: z.boolean().optional(),
  needsZero: z.boolean().optional().describe("The export needs `zero`"),
  onlyWithError: z
    .boolean()
    .optional()
    .describe("It takes only runs with a step labelled -1 or named as decisive"),
  needs: z
    .enum(["labels", "mistake", "outcome", "pairs"])
    .optional()
    .describe("What the rubric must ask for, or that a task must have an accepted pair"),
  unavailable: z.string().optional().describe("Why it is of no use with this project's rubric"),
});

export const exportContracts = {
  "GET /projects/{slug}/export": {
    summary:
      "Download the gold set or its passes, whole or filtered. The header Goldstep-Tasks counts its tasks as it starts, Goldstep-Withheld those that the caller is blind to, and Goldstep-Left-Out those that the format cannot describe",
    input: selection.extend({
      zip: z.stringbool().default(false).describe("A zip of the records and their images"),
      images: z
        .enum(["inline", "paths"])
        .optional()
        .describe("Data URLs, or paths under images/. Paths are the default in a zip"),
      zero: z
        .enum(ZERO_TREATMENTS)
        .optional()
        .describe("Where the format has no label of 0: count it as true or false, or stop the run before it"),
      names: z.stringbool().default(false).describe("Real names in place of pseudonyms. This is logged"),
    }),
    produces: ["application/x-ndjson", "text/csv", "application/vnd.apache.parquet", "application/zip"],
  },
  "GET /projects/{slug}/export/summary": {
    summary: "What an export would hold, without showing any labels, and the formats to choose from",
    input: selection.extend({ acknowledge: acknowledgeCount }),
    output: z.object({
      format: z.string(),
      tasks: z.number().describe("Tasks that the caller would get"),
      steps: z.number(),
      pairs: z.number().optional().describe("In a format of preference pairs: how many it would hold"),
      withheld: z
        .number()
        .describe("Tasks that the caller is blind to, whether or not they match the filter"),
      leftOut: z
        .number()
        .describe(
          "Gold tasks without the step labels, mistake, outcome or accepted pair that the format needs",
        ),
      awaitingAudit: z.number().describe("Of `tasks`, those whose audit is not finished"),
      forfeitsAudits: z.boolean().describe("The caller is an auditor, and could not audit what they export"),
      forfeitsPasses: z
        .boolean()
        .describe(
          "The export holds unfinished tasks, and the caller, who also labels, would get no blind pass on them",
        ),
      formats: z.array(formatSchema),
    }),
  },
} satisfies ContractGroup;
