import { z } from "zod";
import { cellsSchema, valueSchema } from "@/lib/domain/cells/cell";
import { PASS_ROLES } from "@/lib/domain/project/roles";
import { probeSchema } from "@/lib/domain/probes/probe";
import { costSchema } from "@/lib/domain/signals/report";
import { rowSchema } from "@/lib/domain/review/schema";
import { subgoalListSchema, subgoalSchema } from "@/lib/domain/trajectory/subgoals";
import { stepViewSchema } from "@/lib/domain/trajectory/view";
import { AUDIT_STATES, LEAD_ACTIONS, PASS_STATUSES, TASK_STATES } from "@/lib/domain/workflow/states";
import type { ContractGroup } from "./contract";
import { next, paged } from "./paging";
import { person } from "./person";
import { materialSchema } from "./passes";
import { acknowledged } from "./task-filter";
import { taskListContracts } from "./task-list";
import { OPEN_EXERCISES, TRUSTED_USES } from "@/lib/domain/training/kinds";

const state = z.enum(TASK_STATES);
const time = z.iso.datetime();

const taskSchema = z.object({
  id: z.string(),
  project: z.string().describe("The project's slug"),
  trajectoryId: z.string(),
  stepCount: z.number(),
  state,
  audit: z.enum(AUDIT_STATES).nullable().optional().describe("For leads"),
  detail: z
    .object({
      goal: z.object({
        id: z.string(),
        version: z.number(),
        text: z.string(),
        subgoals: z.array(subgoalSchema),
        challenged: z.boolean(),
      }),
      usesSubgoals: z.boolean(),
      usesForks: z.boolean().describe("Its project has an environment or a replay signal"),
      round: z.number(),
      priority: z.number(),
      policy: z.string().nullable(),
      flagReason: z.string().nullable(),
      passes: z.array(
        z.object({ person, role: z.enum(PASS_ROLES), status: z.enum(PASS_STATUSES), dueAt: time.nullable() }),
      ),
      events: z.array(
        z.object({
          id: z.number(),
          type: z.string(),
          actor: person.nullable(),
          at: time,
          data: z.record(z.string(), z.unknown()),
        }),
      ),
      actions: z.array(z.enum(LEAD_ACTIONS)).describe("What a lead can do now"),
      restartStrands: z
        .boolean()
        .describe("Too few members could label or review it blind, were it started again"),
      candidates: z.array(person).describe("Who it can be reassigned to"),
      mayAdjudicate: z.boolean(),
      assistedBy: z.array(z.string()).optional().describe("The signals whose suggestions its annotator saw"),
      trustedFor: z.enum(TRUSTED_USES).nullable(),
      copyOf: z
        .object({ taskId: z.string(), kind: z.enum([...OPEN_EXERCISES, "check"]) })
        .nullable()
        .describe("Set on an exercise, which is one person's copy of a task"),
    })
    .optional()
    .describe("For a lead who holds no open blind pass on the task"),
});

const labelsSchema = z.object({
  gold: cellsSchema.nullable(),
  approvals: z
    .array(
      z.object({
        person,
        at: time,
        via: z.string().describe("submission, review, consensus, adjudication or adoption"),
        adoptedFrom: z.string().optional().describe("The label set's name"),
        assistedBy: z.array(z.string()).optional().describe("The signals whose suggestions an annotator saw"),
        contested: z.array(z.string()),
        cells: cellsSchema,
      }),
    )
    .describe("Every answer that has been its gold, oldest first"),
  revisions: z.array(
    z.object({
      id: z.string(),
      person,
      role: z.enum(PASS_ROLES),
      number: z.number(),
      at: time,
      setAside: z.boolean().describe("The task was started again, and this pass no longer counts"),
      cells: cellsSchema,
    }),
  ),
  verdicts: z.array(
    z.object({
      person,
      at: time,
      decision: z.string(),
      note: z.string().nullable(),
      rows: z.array(rowSchema).describe("The cells that differed"),
    }),
  ),
  signals: z.array(
    z.object({
      name: z.string(),
      source: z.string(),
      cells: cellsSchema,
      scores: z.array(z.number().nullable()).optional(),
      entropy: z.array(z.number().nullable()).optional(),
      reasons: z
        .array(z.string().nullable())
        .optional()
        .describe("For the steps that have no label to hold one"),
      reasoning: z.string().optional(),
      probes: z.array(probeSchema).optional().describe("The checks that a judge ran"),
      cost: costSchema.optional(),
      failure: z.string().optional().describe("Why it has no answer"),
    }),
  ),
  metadata: z.record(z.string(), z.unknown()),
  reward: z.number().nullable(),
  sourceFile: z.string(),
});

const moved = (summary: string) => ({ summary, output: taskSchema });

export const taskContracts = {
  ...taskListContracts,
  "POST /projects/{slug}/audit-draws": {
    summary: "Draw audits from the approvals that have not been part of a draw",
    output: z.object({ pool: z.number(), drawn: z.number() }),
  },
  "GET /tasks/{id}": {
    summary: "A task's state and, for a lead, its passes and history",
    output: taskSchema,
  },
  "GET /tasks/{id}/run": {
    summary: "The goal, rubric and steps, with no labels, for a lead",
    output: materialSchema,
  },
  "GET /tasks/{id}/steps/{index}": { summary: "One step with none of its text cut", output: stepViewSchema },
  "GET /tasks/{id}/search": {
    summary: "Find text in the steps, cut text included",
    input: z.object({
      text: z.string().min(1).max(200),
      ...paged(),
      limit: z.coerce.number().int().min(1).max(550).default(550),
    }),
    output: z.object({ matches: z.array(z.object({ step: z.number(), excerpt: z.string() })), next }),
  },
  "GET /tasks/{id}/images/{hash}": {
    summary: "An image of the task's trajectory",
    input: z.object({ width: z.enum(["160", "320"]).optional().describe("For a thumbnail") }),
    produces: ["image/png", "image/jpeg", "image/webp", "image/gif"],
  },
  "GET /tasks/{id}/labels": {
    summary: "Every submission and signal, for a lead, who is then never given a blind pass on the task",
    input: acknowledged,
    output: labelsSchema,
  },
  "GET /tasks/{id}/adjudication": {
    summary: "The cells that a lead is asked to rule on",
    input: acknowledged,
    output: z.object({
      rows: z.array(rowSchema),
      against: z
        .enum(["reviewer", "auditor", "annotators"])
        .nullable()
        .describe("Whose answers the second side holds; null where there is one side"),
      note: z.string().nullable().describe("From the last verdict"),
      mayAdjudicate: z.boolean(),
    }),
  },
  "POST /tasks/{id}/adjudication": {
    summary: "Rule on every disputed cell, and on any other, and approve the task",
    input: z.object({
      cells: z.array(z.object({ path: z.string(), value: valueSchema, note: z.string().optional() })),
    }),
    output: taskSchema,
  },
  "POST /tasks/{id}/release": moved(
    "Take the task from its holder. A rework or comparison goes to adjudication",
  ),
  "POST /tasks/{id}/reassign": {
    ...moved("Give the waiting pass to a member"),
    input: z.object({ userId: z.string() }),
  },
  "POST /tasks/{id}/escalate": moved("Send reviewed or approved work to adjudication"),
  "POST /tasks/{id}/reopen": moved(
    "Return a flagged or archived task to where it was; start any other again",
  ),
  "POST /tasks/{id}/archive": moved("Take the task out of the queue and out of gold"),
  "PUT /tasks/{id}/goal": {
    summary:
      "Give the task's goal a new version, which reopens the goal's unapproved tasks. An unchanged goal is kept, and its challenge dismissed",
    input: z.object({
      text: z.string().trim().min(1).max(100_000).optional(),
      subgoals: subgoalListSchema.optional(),
    }),
    output: z.object({ version: z.number(), reopened: z.number() }),
  },
} satisfies ContractGroup;

export type TaskView = z.infer<typeof taskSchema>;
export type TaskLabels = z.infer<typeof labelsSchema>;
