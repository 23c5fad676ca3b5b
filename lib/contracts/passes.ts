import { z } from "zod";
import { evidenceSchema, markSchema, valueSchema } from "@/lib/domain/cells/cell";
import { checkSchema } from "@/lib/domain/environment/protocol";
import { PASS_ROLES, WORKFLOWS } from "@/lib/domain/project/roles";
import { settingsSchema } from "@/lib/domain/project/settings";
import { rowSchema, tallySchema } from "@/lib/domain/review/schema";
import { rubricSchema } from "@/lib/domain/rubric/schema";
import { subgoalListSchema, subgoalSchema } from "@/lib/domain/trajectory/subgoals";
import { runViewSchema } from "@/lib/domain/trajectory/view";
import { PASS_STATUSES, TASK_STATES } from "@/lib/domain/workflow/states";
import type { ContractGroup } from "./contract";
import { OPEN_EXERCISES } from "@/lib/domain/training/kinds";

const role = z.enum(PASS_ROLES);
const exercise = z.enum(OPEN_EXERCISES);

const passSummarySchema = z.object({
  id: z.string(),
  taskId: z.string(),
  trajectoryId: z.string().describe("The user's own id; the task's id where the project hides identifiers"),
  stepCount: z.number(),
  role,
  status: z.enum(PASS_STATUSES),
  submissions: z.number(),
  dueAt: z.iso.datetime().nullable(),
  exercise: exercise
    .optional()
    .describe("Not real work. Its role is annotator, whichever queue it came from"),
});

/** What is needed to show a task, with nobody's answers. */
export const materialSchema = z.object({
  project: z.object({
    slug: z.string(),
    name: z.string(),
    workflow: z.enum(WORKFLOWS),
    guidelines: z.string(),
    settings: settingsSchema,
    demo: z.literal(true).optional(),
  }),
  rubric: rubricSchema,
  goal: z.object({
    text: z.string(),
    reference: z.string().optional(),
    subgoals: z.array(subgoalSchema),
    writable: z.boolean().describe("The subgoals are not frozen yet, and this pass writes them"),
  }),
  run: runViewSchema
    .nullable()
    .describe("Null until the steps are revealed, in a rubric that judges the goal first"),
});

const savedMarkSchema = markSchema.extend({ version: z.number() });

const passSchema = passSummarySchema.extend({
  ...materialSchema.shape,
  cells: z.record(z.string(), savedMarkSchema).describe("What the holder has marked, by path"),
  rework: z
    .object({ note: z.string().nullable(), disputes: z.array(rowSchema) })
    .nullable()
    .describe("What the reviewer disputed, while the pass is in rework"),
  checks: z
    .array(checkSchema)
    .optional()
    .describe("What it may probe the final state with, once the steps are revealed"),
  suggestions: z
    .record(z.string(), z.object({ value: valueSchema, explanation: z.string().optional() }))
    .optional()
    .describe(
      "A signal's labels by path, for an assisted annotator only. They count for nothing until entered",
    ),
});

const editSchema = z.object({
  id: z
    .string()
    .min(1)
    .max(100)
    .describe("Made by the sender. An id that the pass has seen is not applied again"),
  path: z.string().max(200),
  value: valueSchema.nullable().optional().describe("Null clears it; left out, it stays"),
  note: z.string().nullable().optional(),
  evidence: z.array(evidenceSchema).max(20).nullable().optional(),
  bulk: z.boolean().optional().describe("The value was set by a key that answers many cells at once"),
  at: z
    .number()
    .optional()
    .describe(
      "When it was made, in milliseconds by the sender's clock, so that work done offline counts as active time",
    ),
  base: z
    .union([z.number().int().min(0), z.string()])
    .optional()
    .describe(
      "The cell's version that this edit builds on (0 if never set), or the id of the edit that it follows",
    ),
});

const betterDecisionSchema = z.object({
  path: z.string(),
  decision: z.enum(["accepted", "rejected"]),
  note: z.string().optional(),
});
export type BetterDecision = z.infer<typeof betterDecisionSchema>;

export const comparisonSchema = z.object({
  rows: z.array(rowSchema).describe("In the order of answering"),
  tally: tallySchema,
  decision: z
    .enum(["approved", "rework", "adjudication", "agree", "disagree"])
    .describe("What a verdict with no further concession gives, or what the last verdict gave"),
  onFailure: z.enum(["rework", "adjudication"]).describe("Where the task goes if the gate is not passed"),
  mayConcede: z.boolean(),
  better: z
    .array(betterDecisionSchema.partial({ decision: true }))
    .optional()
    .describe(
      "The annotator's better actions, in a reviewer's open comparison, with any decision from an earlier round",
    ),
});

const queueSchema = z.object({
  role,
  available: z.number().describe("Tasks that this person could claim now, counted up to 1,000"),
  uncounted: z
    .literal(true)
    .optional()
    .describe("Counted up to 1 only, as this person may be given hidden checks"),
  exercise: exercise.optional().describe("What the available tasks are, where they are not real work"),
  skipped: z.number().describe("Waiting tasks that this person skipped"),
  unfinished: z.array(passSummarySchema.extend({ goal: z.string() })),
  emptyBecause: z
    .enum([
      "none-left",
      "upstream",
      "held-by-others",
      "not-eligible",
      "skipped",
      "paused",
      "exam-failed",
      "exam-unready",
      "pilot",
    ])
    .nullable()
    .describe("Why there is nothing to claim; upstream means that an earlier stage still has work"),
});

export const passContracts = {
  "GET /projects/{slug}/queues": {
    summary: "What is waiting for the caller in each of their roles, or why nothing is",
    output: z.object({ queues: z.array(queueSchema) }),
  },
  "POST /projects/{slug}/claims": {
    summary: "Take the next piece of work: unfinished work first, rework and comparisons included",
    input: z.object({
      role,
      ahead: z
        .boolean()
        .optional()
        .describe("Briefly reserve the one after the current, so that it can be fetched early"),
      after: z
        .string()
        .optional()
        .describe("With ahead: the current pass. By default, the first unfinished one"),
      skipped: z.boolean().optional().describe("Also offer tasks that the caller skipped"),
    }),
    output: passSummarySchema,
    emptyWhen: "Nothing to claim. The Goldstep-Queue header says why",
  },
  "GET /passes/{id}": {
    summary: "A pass, with what its holder may see of the trajectory",
    output: passSchema,
  },
  "PATCH /passes/{id}": {
    summary: "Edit cells. Answers once they are committed; with no edits it only starts or renews the lease",
    input: z.object({ edits: z.array(editSchema).max(100_000) }),
    output: z.object({
      versions: z.record(z.string(), z.number()).describe("The version of each cell that the edits named"),
      conflicts: z
        .array(z.object({ id: z.string(), path: z.string(), current: savedMarkSchema }))
        .describe("Stale edits, which overwrote nothing"),
    }),
  },
  "PUT /passes/{id}/subgoals": {
    summary: "Write the subgoals of a goal that has none. Revealing the steps freezes them",
    input: z.object({ subgoals: subgoalListSchema }),
    output: z.object({ subgoals: z.array(subgoalSchema) }),
  },
  "POST /passes/{id}/reveal": { summary: "Lock the goal cells and open the steps", output: passSchema },
  "POST /passes/{id}/submit": {
    summary: "Submit and lock the pass. A 422 names each cell that is missing something",
    input: z.object({
      submissions: z
        .number()
        .int()
        .optional()
        .describe("The pass's count as the sender knew it, so that a late retry does nothing"),
    }),
    output: passSummarySchema.extend({ state: z.enum(TASK_STATES) }),
  },
  "POST /passes/{id}/skip": { summary: "Give the task back. The draft is kept" },
  "POST /passes/{id}/flag": {
    summary: "Report the task as broken, which takes it out of the queue until a lead acts",
    input: z.object({ reason: z.string().trim().min(1).max(2000) }),
  },
  "GET /passes/{id}/comparison": {
    summary: "The cells side by side. Refused until the pass is submitted",
    output: comparisonSchema,
  },
  "POST /passes/{id}/verdict": {
    summary: "Close a comparison. The gate decides, after the concessions",
    input: z.object({
      conceded: z
        .array(
          z.object({
            path: z.string(),
            note: z.string().trim().min(1, "A concession needs a reason"),
            alone: z
              .boolean()
              .optional()
              .describe("Concede a root error without the labels that inherit from it"),
          }),
        )
        .default([]),
      notes: z
        .array(z.object({ path: z.string(), note: z.string() }))
        .default([])
        .describe("Remarks on cells that stay disputed"),
      better: z
        .array(betterDecisionSchema)
        .optional()
        .describe(
          "Decisions on better actions. They never count at the gate, and one left out waits for a lead",
        ),
      note: z.string().optional(),
    }),
    output: z.object({
      decision: comparisonSchema.shape.decision,
      state: z.enum(TASK_STATES),
      tally: tallySchema,
    }),
  },
} satisfies ContractGroup;

export type PassSummary = z.infer<typeof passSummarySchema>;
export type Material = z.infer<typeof materialSchema>;
export type PassView = z.infer<typeof passSchema>;
export type SavedMark = z.infer<typeof savedMarkSchema>;
export type Edit = z.infer<typeof editSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type Queue = z.infer<typeof queueSchema>;
