import { z } from "zod";
import type { ContractGroup } from "./contract";

export const exportContracts = {
  "GET /projects/{slug}/export": {
    summary:
      "Download the gold set. The header Goldstep-Tasks counts its tasks as it starts, and Goldstep-Withheld those left out because the caller is blind to them",
    input: z.object({
      format: z.string().default("goldstep"),
      zip: z.stringbool().default(false).describe("A zip of the records and their images"),
      images: z
        .enum(["inline", "paths"])
        .optional()
        .describe("Data URLs, or paths under images/. Paths are the default in a zip"),
    }),
    produces: ["application/x-ndjson", "application/zip"],
  },
  "GET /projects/{slug}/export/summary": {
    summary: "What an export would hold, without showing any labels",
    output: z.object({
      tasks: z.number().describe("Gold tasks that the caller would get"),
      steps: z.number(),
      withheld: z.number().describe("Gold tasks left out because the caller is blind to them"),
      awaitingAudit: z.number().describe("Of `tasks`, those whose audit is not finished"),
      forfeitsAudits: z.boolean().describe("The caller is an auditor, and could not audit what they export"),
    }),
  },
} satisfies ContractGroup;
