import { z } from "zod";
import { cellSchema } from "../cells/cell";

export const rowSchema = z.object({
  path: z.string(),
  annotator: cellSchema.nullable().describe("The annotator's latest answer; in an audit, the gold one"),
  reviewer: cellSchema
    .nullable()
    .describe("The blind answer that it is checked against; in an audit, the auditor's"),
  status: z
    .enum(["agree", "disagree", "conceded", "settled", "uncompared"])
    .describe("settled is a goal cell that the same two people have taken up on another run"),
  votes: z
    .array(z.object({ cell: cellSchema, count: z.number() }))
    .optional()
    .describe(
      "Where several annotators differ: each answer with how many gave it. The two sides are the first two",
    ),
  concession: z.string().optional().describe("Why the reviewer conceded"),
  remark: z.string().optional().describe("What the reviewer wrote on this cell in their verdict"),
});

const share = z.object({ differing: z.number(), compared: z.number() });

export const tallySchema = z.object({
  steps: share.describe("All step fields"),
  labels: share.describe("The step label alone"),
  task: share.describe("Goal, subgoal and run cells"),
});

export type Row = z.infer<typeof rowSchema>;
export type Share = z.infer<typeof share>;
export type Tally = z.infer<typeof tallySchema>;
