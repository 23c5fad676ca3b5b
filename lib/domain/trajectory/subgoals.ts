import { z } from "zod";
import { NO_SUBGOAL } from "../cells/values";

export const subgoalSchema = z.object({
  id: z
    .string()
    .regex(/^[^.\s]{1,64}$/, "A subgoal id has 1 to 64 characters, and no dot or space")
    .refine((id) => id !== NO_SUBGOAL, `"${NO_SUBGOAL}" cannot be a subgoal id`),
  text: z.string().trim().min(1, "A subgoal needs text").max(2000),
  after: z.array(z.string()).default([]).describe("Ids of the subgoals that this one depends on"),
  quote: z.string().max(2000).optional().describe("The words of the goal that require it"),
});
export type Subgoal = z.infer<typeof subgoalSchema>;

export const subgoalListSchema = z
  .array(subgoalSchema)
  .max(100)
  .superRefine((list, context) => {
    const ids = list.map(({ id }) => id);
    list.forEach(({ id, after }, index) => {
      const refuse = (message: string): void => context.addIssue({ code: "custom", path: [index], message });
      if (ids.indexOf(id) < index) refuse(`Two subgoals have the id "${id}"`);
      for (const other of after) {
        if (other === id || !ids.includes(other))
          refuse(`"${id}" comes after "${other}", which is no other subgoal`);
      }
    });
  });
