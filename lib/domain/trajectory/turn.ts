import { z } from "zod";
import { actionSchema } from "./schema";

/** What an agent could do at a step, with nothing of what came of it. */
export const turnSchema = z.object({
  actions: z.array(actionSchema.omit({ result: true })).max(50),
  message: z.string().optional().describe("What it says to the user"),
});

export type Turn = z.infer<typeof turnSchema>;
