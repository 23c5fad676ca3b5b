import { z } from "zod";
import { MOST_RETURN } from "../credit/terms";
import { stepSchema, trajectorySchema } from "../trajectory/schema";
import { turnSchema } from "../trajectory/turn";

// Every request carries the run, so an environment keeps nothing between calls and any call can be made again.

export const ENVIRONMENT_PROTOCOL = "goldstep-env/1";

const name = z.string().regex(/^[a-zA-Z0-9_-]{1,64}$/, "Use up to 64 letters, digits, - or _.");
const description = z.string().max(1000);
const run = trajectorySchema.describe("The recorded run, with its metadata and without its images");
const step = z.number().int().min(0);
const state = z.string().min(1).max(1000).describe("A fingerprint of the restored state, such as a hash");

const namedOnce = (all: { name: string }[]): boolean =>
  new Set(all.map((one) => one.name)).size === all.length;

export const checkSchema = z.object({
  name,
  description,
  parameters: z
    .array(z.object({ name, description }))
    .max(10)
    .refine(namedOnce, "Two parameters have the same name.")
    .default([])
    .describe("Each takes text"),
});

export const protocol = {
  describe: {
    request: z.object({}),
    reply: z.object({
      protocol: z.literal(ENVIRONMENT_PROTOCOL),
      checks: z.array(checkSchema).max(50).refine(namedOnce, "Two checks have the same name.").default([]),
    }),
  },
  restore: {
    request: z.object({ run, step: step.describe("The number of steps, for the final state") }),
    reply: z.object({ state }),
  },
  rollout: {
    request: z.object({
      run,
      step,
      action: z.discriminatedUnion("kind", [
        z.object({ kind: z.literal("recorded") }),
        z.object({ kind: z.literal("given"), turn: turnSchema }),
        z.object({
          kind: z.literal("sampled"),
          besides: z.array(turnSchema).describe("The recorded turn, and the alternatives found so far"),
        }),
      ]),
      seed: z.number().int().min(0).describe("For the policy's draws. Each rollout has its own"),
      screenshots: z.boolean().describe("Whether the steps' images are wanted, as data URLs"),
    }),
    reply: z.union([
      z.object({
        state,
        steps: z.array(stepSchema).min(1).describe("From the forked step to the end"),
        return: z.number().min(-MOST_RETURN).max(MOST_RETURN),
      }),
      z.object({ state, noAlternative: z.literal(true) }).describe("The policy offers no other action"),
    ]),
  },
  check: {
    request: z.object({ run, name, args: z.record(z.string(), z.string()) }),
    reply: z.object({
      state: state.describe("A fingerprint of the state after the check, which must be that before it"),
      answer: z.string().min(1).max(4000),
    }),
  },
};

/** Each is `POST ADDRESS/NAME`. */
export type EnvironmentRoute = keyof typeof protocol;
export type EnvironmentRequest<Route extends EnvironmentRoute> = z.infer<(typeof protocol)[Route]["request"]>;
export type EnvironmentReply<Route extends EnvironmentRoute> = z.infer<(typeof protocol)[Route]["reply"]>;
export type EnvironmentCheck = z.infer<typeof checkSchema>;
