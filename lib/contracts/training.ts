import { z } from "zod";
import { estimateSchema } from "@/lib/domain/agreement/estimate";
import { ROLES } from "@/lib/domain/project/roles";
import { PILOT_STAGES, STANDINGS, TRUSTED_USES } from "@/lib/domain/training/kinds";
import { trainingRulesSchema } from "@/lib/domain/training/rules";
import { AUDIT_STATES, TASK_STATES } from "@/lib/domain/workflow/states";
import type { ContractGroup } from "./contract";
import { next, paged, pagedOnRequest } from "./paging";
import { person } from "./person";

const time = z.iso.datetime();
const use = z.enum(TRUSTED_USES);
const ids = z.array(z.string().max(100));
const run = z.object({ id: z.string(), trajectoryId: z.string(), goal: z.string(), stepCount: z.number() });
const scoreSchema = estimateSchema
  .extend({ n: z.number().describe("Answers compared"), tasks: z.number() })
  .describe("The share that match the trusted gold: of all answers or of step labels, whichever is lower");

const traineeSchema = person.extend({
  roles: z.array(z.enum(ROLES)),
  standing: z.enum(STANDINGS),
  since: time,
  practised: z.number(),
  exam: scoreSchema.describe("The exam under way, or else the latest"),
  checks: scoreSchema.describe("The latest window"),
  unseen: z.record(use, z.number()).describe("Trusted tasks that this person could still be given"),
  doubt: z
    .object({ since: time, tasks: z.number() })
    .nullable()
    .describe("While paused: the gold that they have had a hand in since their last good check"),
});

const trainingSchema = z.object({
  rules: trainingRulesSchema,
  trusted: z.record(use, z.number()).describe("Trusted tasks that are gold now"),
  people: z.array(traineeSchema).describe("Everyone but the leads"),
});

const pilotSchema = z.object({
  id: z.string(),
  stage: z.enum(PILOT_STAGES),
  startedAt: time,
  people: z.array(person.extend({ submitted: z.number() })),
  runs: z.array(
    run.extend({
      state: z.enum(TASK_STATES),
      submitted: z.number(),
      differences: z
        .object({ differing: z.number(), compared: z.number() })
        .nullable()
        .describe("Null until labeling has closed, and where under two people labelled it"),
    }),
  ),
  fields: z
    .array(z.object({ label: z.string(), n: z.number(), differing: z.number(), agreement: estimateSchema }))
    .describe("Once labeling has closed: each field, with the share of pairs of people who agree on it"),
});

export const trainingContracts = {
  "GET /projects/{slug}/training": {
    summary: "The rules of qualification and hidden checks, and how each person stands",
    input: z.object(pagedOnRequest),
    output: trainingSchema.extend({ next }),
  },
  "PATCH /projects/{slug}/training": {
    summary: "Change those rules. Turning qualification on applies it to whoever has not yet submitted work",
    input: trainingRulesSchema.partial().strict(),
    output: trainingRulesSchema,
  },
  "GET /projects/{slug}/trusted-tasks": {
    summary: "Gold tasks, with what each is trusted for",
    input: z.object({
      use: z.enum([...TRUSTED_USES, "none"]).optional(),
      search: z.string().max(500).optional(),
      cursor: z.coerce.number().pipe(z.int32().min(0)).default(0),
      limit: z.coerce.number().int().min(1).max(200).default(20),
    }),
    output: z.object({
      tasks: z.array(
        run.extend({ use: use.nullable(), gold: z.boolean(), audit: z.enum(AUDIT_STATES).nullable() }),
      ),
      next: z.number().nullable(),
    }),
  },
  "PUT /projects/{slug}/trusted-tasks": {
    summary: "Mark gold tasks for practice, the exam or hidden checks; null unmarks them",
    input: z.object({ ids: ids.min(1).max(1000), use: use.nullable() }),
  },
  "GET /projects/{slug}/members/{userId}/exercises": {
    summary: "A member's practice tasks, exam tasks and hidden checks, latest first",
    input: z.object(paged(200)),
    output: z.object({
      exercises: z.array(
        run.extend({
          kind: use,
          at: time,
          flagged: z.boolean(),
          score: z
            .object({ differing: z.number(), compared: z.number() })
            .nullable()
            .describe("Null until submitted"),
        }),
      ),
      next,
    }),
  },
  "PUT /projects/{slug}/members/{userId}/standing": {
    summary: "Let a member work, pause them, or have them qualify again. Their checks start afresh",
    input: z.object({ standing: z.enum(["active", "paused", "qualifying"]) }),
  },
  "POST /projects/{slug}/members/{userId}/send-back": {
    summary: "Take a paused member's recent work out of gold, for a fresh review or a lead's ruling",
    input: z.object({ since: time.optional().describe("By default, their last good check") }),
    output: z.object({ review: z.number(), adjudication: z.number(), withheld: z.number() }),
  },
  "GET /projects/{slug}/pilot": {
    summary: "The project's latest pilot",
    output: z.object({ pilot: pilotSchema.nullable() }),
  },
  "POST /projects/{slug}/pilot": {
    summary: "Start a pilot: everyone labels the same runs, and real work waits until it ends",
    input: z.object({
      runs: z.number().int().min(1).max(50).default(5).describe("How many to draw, from different goals"),
      ids: ids.min(1).max(50).optional().describe("These tasks, in place of a draw"),
    }),
    output: pilotSchema,
  },
  "POST /projects/{slug}/pilot/close": {
    summary:
      "Close the pilot's labeling. Runs that all agree on become gold, and the rest go to adjudication",
    output: pilotSchema,
  },
  "POST /projects/{slug}/pilot/end": {
    summary: "End the pilot, so that real work starts. If labeling is still open, its labels are set aside",
    output: pilotSchema,
  },
} satisfies ContractGroup;

export type Score = z.infer<typeof scoreSchema>;
export type Trainee = z.infer<typeof traineeSchema>;
export type Training = z.infer<typeof trainingSchema>;
export type PilotView = z.infer<typeof pilotSchema>;
