import { z } from "zod";
import { rubricFileSchema } from "@/lib/domain/rubric/file";
import { trajectorySchema } from "@/lib/domain/trajectory/schema";

/** The JSON Schema of Trajectory JSON, as people write it: fields with defaults may be left out. */
export const trajectoryJsonSchema = {
  ...z.toJSONSchema(trajectorySchema, { io: "input" }),
  title: "Goldstep Trajectory JSON",
};

export const rubricJsonSchema = {
  ...z.toJSONSchema(rubricFileSchema, { io: "input" }),
  title: "Goldstep rubric",
};
