import { z } from "zod";

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number(),
  code: z.string().describe("For programs, such as lease-lost or not-found"),
  detail: z.string().describe("For people"),
  cells: z
    .array(
      z.object({
        path: z.string(),
        message: z.string(),
        needs: z.enum(["value", "note", "explanation"]).optional(),
      }),
    )
    .optional(),
  fields: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
});
export type ProblemBody = z.infer<typeof problemSchema>;
