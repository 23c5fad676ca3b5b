import { z } from "zod";
import { DISAGREEMENTS, type FilterKey } from "@/lib/domain/project/task-filter";
import { TASK_STATES } from "@/lib/domain/workflow/states";

const text = z.string().max(500);

/** Every value is text, so that a filter is the same in a page's address, a query string and a body. */
export const taskFilterSchema = z.object({
  search: z.string().max(200).optional().describe("In the goal or the trajectory's id"),
  state: z.enum(TASK_STATES).optional(),
  person: text.optional().describe("The id of someone who holds the task or has submitted a pass on it"),
  policy: text.optional().describe("The policy's name"),
  label: text
    .regex(/^[^=]+=/, "Write PATH=VALUE, such as steps.*.label=-1")
    .optional()
    .describe("A cell of the gold, as PATH=VALUE. A * stands for any step or subgoal: steps.*.label=-1"),
  disagreement: z.enum(DISAGREEMENTS).optional().describe("Where people differed on the task"),
  metadata: text
    .regex(/^[^=]+=/, "Write KEY=VALUE, such as env.name=shop")
    .optional()
    .describe("A value in the run's metadata, as KEY=VALUE, with dots between nested keys"),
  import: text.optional().describe("The id of the import that brought the run"),
} satisfies Record<FilterKey, z.ZodType>);

export type TaskFilter = z.infer<typeof taskFilterSchema>;

export const acknowledgeCount = z
  .stringbool()
  .default(false)
  .describe(
    "Where the count depends on labels, a lead who also labels gets a 409 with the code would-expose unless this is true",
  );

export const acknowledged = z.object({
  acknowledge: z
    .stringbool()
    .optional()
    .describe(
      "A lead who could still be given a blind pass here gets a 409 with the code would-expose unless this is true",
    ),
});
