import { z } from "zod";
import { probeEvidenceSchema } from "@/lib/domain/cells/cell";
import { probeSchema } from "@/lib/domain/probes/probe";
import type { ContractGroup } from "./contract";

const left = z.number().describe("How many more questions this pass may ask");

export const probeContracts = {
  "GET /passes/{id}/probes": {
    summary: "The probes that this pass has run, oldest first. A pass has at most 100",
    output: z.object({ probes: z.array(probeEvidenceSchema), left }),
  },
  "POST /passes/{id}/probes": {
    summary: "Run one of the pass's `checks` on the run's final state. The same question again costs nothing",
    input: z.object({ check: probeSchema.shape.check, args: probeSchema.shape.args.default({}) }),
    output: z.object({ probe: probeEvidenceSchema.describe("Send it unchanged as a cell's evidence"), left }),
  },
} satisfies ContractGroup;
