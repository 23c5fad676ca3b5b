import { z } from "zod";
import { cellsSchema, valueSchema } from "@/lib/domain/cells/cell";
import { PASS_ROLES } from "@/lib/domain/project/roles";
import { MAX_PRIORITY, TASK_SORTS } from "@/lib/domain/project/task-filter";
import { probeSchema } from "@/lib/domain/probes/probe";
import { costSchema } from "@/lib/domain/signals/report";
import { rowSchema } from "@/lib/domain/review/schema";
import { subgoalListSchema, subgoalSchema } from "@/lib/domain/trajectory/subgoals";
import { stepViewSchema } from "@/lib/domain/trajectory/view";
import { AUDIT_STATES, LEAD_ACTIONS, PASS_STATUSES, TASK_STATES } from "@/lib/domain/workflow/states";
import type { ContractGroup } from "./contract";
import { limitSchema, next, paged } from "./paging";
import { materialSchema } from "./passes";
import { taskFilterSchema } from "./task-filter";
import { OPEN_EXERCISES, TRUSTED_USES } from "@/lib/domain/training/kinds";

const state = z.enum(TASK_STATES);
const person = z.object({ id: z.string(), name: z.string() });
const time = z.iso.datetime();

export const taskRowSchema = z.object({
  id: z.string(),
  trajectoryId: z.string(),
  goal: z.string().describe("The start of the goal's text"),
  policy: z.string().nullable(),
  stepCount: z.number(),
  state,
  stateSince: time,
  audit: z.enum(AUDIT_STATES).nullable(),
  priority: z.number().describe("Higher is handed out first"),
  holder: person.nullable(),
  people: z
    .array(person.extend({ role: z.enum(PASS_ROLES) }))
    .describe("Whoever holds it or has submitted a pass on it"),
  withheld: z.boolean().describe("You are blind to it for now, so its people and audit are left out"),
});

export const taskSchema = z.object({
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

const acknowledged = z.object({
  acknowledge: z
    .stringbool()
    .optional()
    .describe(
      "A lead who could still be given a blind pass here gets a 409 with the code would-expose unless this is true",
    ),
});

export const labelsSchema = z.object({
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

export const inboxItemSchema = z.object({
  kind: z.enum(["adjudication", "flagged", "needs_goal", "subgoals", "stuck"]),
  task: taskRowSchema,
  reason: z.string(),
});

const bulkSchema = z.object({
  action: z.enum(["prioritise", ...LEAD_ACTIONS]),
  ids: z.array(z.string().max(100)).max(10_000).optional(),
  // Strict, since a misspelt key would widen the action to every task.
  filter: taskFilterSchema.strict().optional().describe("In place of ids. An empty one takes every task"),
  acknowledge: z.boolean().optional().describe("As for the list; it covers every task that matches"),
});
const oneSelection = [
  ({ ids, filter }: { ids?: unknown; filter?: unknown }): boolean => !ids !== !filter,
  "Give either ids or a filter",
] as const;
const skipped = z.array(z.object({ reason: z.string(), count: z.number() }));

const moved = (summary: string) => ({ summary, output: taskSchema });

export const taskContracts = {
  "GET /projects/{slug}/tasks": {
    summary:
      "List tasks. After a filter by label, disagreement or metadata, you are never given a blind pass on those listed",
    input: taskFilterSchema.extend({
      ...acknowledged.shape,
      sort: z.enum(TASK_SORTS).default("imported"),
      cursor: z
        .string()
        .regex(/^(-?\d{1,15}_-?)?\d{1,10}$/, "Give the `next` of the page before")
        .optional(),
      limit: z.coerce.number().int().min(1).max(200).default(50).describe("A page also ends short of 100 KB"),
    }),
    output: z.object({
      tasks: z.array(taskRowSchema),
      next: z.union([z.number(), z.string()]).nullable().describe("The cursor of the next page"),
      total: z.number().describe("How many match"),
      before: z.number().describe("How many of them come before this page"),
      withheld: z.number().describe("How many of the project's tasks you are blind to for now"),
    }),
  },
  "GET /projects/{slug}/tasks/suggestions": {
    summary: "Up to 50 values to filter by. Those of metadata come from tasks that you could no longer label",
    input: z.object({
      of: z.enum(["person", "policy", "import", "metadata"]).default("metadata"),
      key: z
        .string()
        .max(500)
        .optional()
        .describe("The metadata key whose values to list; without it, the keys"),
      text: z.string().max(500).default("").describe("Part of a name, or a whole id"),
    }),
    output: z.object({ options: z.array(z.object({ value: z.string(), label: z.string() })) }),
  },
  "POST /projects/{slug}/tasks/bulk": {
    summary:
      "Act on many tasks. A call works for about two seconds; repeat it with its `next` until that is null",
    input: bulkSchema
      .extend({
        priority: z.number().int().min(-MAX_PRIORITY).max(MAX_PRIORITY).optional().describe("To prioritise"),
        userId: z.string().optional().describe("To reassign"),
        cursor: z.int32().min(0).default(0),
        limit: z
          .number()
          .int()
          .min(1)
          .max(2000)
          .default(2000)
          .describe("The most tasks to look at in this call"),
      })
      .refine(...oneSelection),
    output: z.object({ done: z.number(), skipped, next: z.number().nullable() }),
  },
  "POST /projects/{slug}/tasks/bulk/preview": {
    summary: "What a bulk action would do and what it would lose. It changes nothing",
    input: bulkSchema.refine(...oneSelection),
    output: z.object({
      tasks: z.number().describe("How many it applies to"),
      skipped,
      losses: z.object({
        gold: z.number().describe("Tasks that leave the gold set"),
        drafts: z.number().describe("Blind passes that their holders can no longer finish"),
        checks: z.number().describe("Reworks and comparisons that are cut short"),
        restarts: z.number().describe("Tasks whose work so far stops counting"),
      }),
    }),
  },
  "GET /projects/{slug}/inbox": {
    summary: "What only a lead can move: the oldest of each kind first",
    input: z.object({
      kind: inboxItemSchema.shape.kind.optional(),
      ...paged(),
      limit: limitSchema(100).describe("The most rows of each kind in a page"),
    }),
    output: z.object({
      items: z.array(inboxItemSchema),
      counts: z.record(inboxItemSchema.shape.kind, z.number()),
      next,
    }),
  },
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

export type TaskRow = z.infer<typeof taskRowSchema>;
export type TaskView = z.infer<typeof taskSchema>;
export type TaskLabels = z.infer<typeof labelsSchema>;
export type InboxItem = z.infer<typeof inboxItemSchema>;
export type BulkAction = z.infer<typeof bulkSchema>["action"];
