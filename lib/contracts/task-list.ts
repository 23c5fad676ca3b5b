import { z } from "zod";
import { PASS_ROLES } from "@/lib/domain/project/roles";
import { MAX_PRIORITY, TASK_SORTS } from "@/lib/domain/project/task-filter";
import { AUDIT_STATES, LEAD_ACTIONS, TASK_STATES } from "@/lib/domain/workflow/states";
import type { ContractGroup } from "./contract";
import { limitSchema, next, paged } from "./paging";
import { person } from "./person";
import { acknowledged, taskFilterSchema } from "./task-filter";

export const taskRowSchema = z.object({
  id: z.string(),
  trajectoryId: z.string(),
  goal: z.string().describe("The start of the goal's text"),
  policy: z.string().nullable(),
  stepCount: z.number(),
  state: z.enum(TASK_STATES),
  stateSince: z.iso.datetime(),
  audit: z.enum(AUDIT_STATES).nullable(),
  priority: z.number().describe("Higher is handed out first"),
  holder: person.nullable(),
  people: z
    .array(person.extend({ role: z.enum(PASS_ROLES) }))
    .describe("Whoever holds it or has submitted a pass on it"),
  withheld: z.boolean().describe("You are blind to it for now, so its people and audit are left out"),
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

export const taskListContracts = {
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
} satisfies ContractGroup;

export type TaskRow = z.infer<typeof taskRowSchema>;
export type InboxItem = z.infer<typeof inboxItemSchema>;
export type BulkAction = z.infer<typeof bulkSchema>["action"];
