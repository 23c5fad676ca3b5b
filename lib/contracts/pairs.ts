import { z } from "zod";
import { figureSchema } from "@/lib/domain/agreement/estimate";
import { PAIR_KINDS, PAIR_STATUSES } from "@/lib/domain/pairs/terms";
import { turnSchema } from "@/lib/domain/trajectory/turn";
import { imageViewSchema } from "@/lib/domain/trajectory/view";
import type { ContractGroup } from "./contract";
import { next, paged } from "./paging";
import { acknowledgeCount } from "./task-filter";

const kind = z.enum(PAIR_KINDS);
const status = z.enum(PAIR_STATUSES);
const withheld = z.number().describe("Tasks left out because the caller holds an open blind pass on them");

const pairSchema = z.object({
  id: z.string(),
  kind,
  status,
  taskId: z.string(),
  trajectoryId: z.string(),
  goal: z.string(),
  step: z.number(),
  earlier: z.array(z.string()).describe("The last few steps before it, in words"),
  screen: imageViewSchema.optional(),
  recorded: turnSchema,
  other: turnSchema.describe("The better action, or the hard negative"),
  groundedMinimal: z.boolean().nullable().describe("Null where the step lists no elements"),
  labelNote: z.string().nullable().describe("The note on the step's gold label"),
  note: z.string().nullable().describe("The reviewer's, on their decision"),
});

const tallySchema = z.object({
  proposed: z.number(),
  accepted: z.number(),
  rejected: z.number(),
  noElements: z.number().describe("Accepted pairs on a step that lists no elements"),
  groundedMinimal: figureSchema.describe("As a share of all accepted pairs, those with no elements included"),
});

const reportSchema = z.object({ all: tallySchema, kinds: z.record(kind, tallySchema), withheld });

export const pairContracts = {
  "GET /projects/{slug}/pairs": {
    summary: "The preference pairs that fit the current gold, oldest first, for a lead",
    input: z.object({
      status: status.optional(),
      kind: kind.optional(),
      acknowledge: acknowledgeCount,
      ...paged(20),
    }),
    output: z.object({ pairs: z.array(pairSchema), next }),
  },
  "GET /projects/{slug}/pairs/report": {
    summary: "Pairs by kind and status, and the share of accepted ones that are grounded and minimal",
    input: z.object({ acknowledge: acknowledgeCount }),
    output: reportSchema,
  },
  "POST /projects/{slug}/pairs/proposals": {
    summary: "Propose hard negatives for a batch of gold tasks. One that was proposed before stays as it is",
    input: z.object({
      acknowledge: z.boolean().default(false).describe(acknowledgeCount.description!),
      ...paged(25),
    }),
    output: z.object({
      tasks: z.number().describe("Gold tasks that were read"),
      proposed: z.number().describe("New negatives"),
      next,
    }),
  },
  "PATCH /pairs/{id}": {
    summary: "Accept or reject a pair, or with `proposed` take the decision back",
    input: z.object({ status }),
  },
} satisfies ContractGroup;

export type ShownPair = z.infer<typeof pairSchema>;
export type PairTally = z.infer<typeof tallySchema>;
export type PairsReport = z.infer<typeof reportSchema>;
