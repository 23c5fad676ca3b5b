import { z } from "zod";
import { ENVIRONMENT_PROTOCOL, protocol } from "@/lib/domain/environment/protocol";
import { rubricFileSchema } from "@/lib/domain/rubric/file";
import { trajectorySchema } from "@/lib/domain/trajectory/schema";

/** The JSON Schema of Trajectory JSON, as people write it: fields with defaults may be left out. */
export const trajectoryJsonSchema = {
  ...z.toJSONSchema(trajectorySchema, { io: "input" }),
  title: "Goldstep Trajectory JSON",
};

const routes = Object.entries(protocol).map(([route, bodies]) => [route, z.object(bodies)]);

/** Each route's `request` and `reply`. */
export const environmentJsonSchema = {
  ...z.toJSONSchema(z.object(Object.fromEntries(routes)), { io: "input" }),
  title: `Goldstep environment protocol, ${ENVIRONMENT_PROTOCOL}`,
};

export const rubricJsonSchema = {
  ...z.toJSONSchema(rubricFileSchema, { io: "input" }),
  title: "Goldstep rubric",
};
