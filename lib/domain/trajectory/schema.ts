import { z } from "zod";
import { subgoalListSchema } from "./subgoals";

export const TRAJECTORY_FORMAT = "goldstep/1";

const image = z.string().describe("A path relative to the file, or a data URL");
const metadata = z.record(z.string(), z.unknown()).describe("Anything else. Never shown to a blind pass");
const fraction = z.number().min(0).max(1);

const pointSchema = z.object({ x: fraction, y: fraction }).describe("Fractions of the image, 0 to 1");
export const boxSchema = z.object({ x: fraction, y: fraction, width: fraction, height: fraction });
export const elementSchema = z.object({
  id: z.string().optional(),
  role: z.string().optional(),
  name: z.string().optional(),
  box: boxSchema.optional(),
});

export const messageSchema = z
  .object({
    role: z.enum(["system", "user", "tool"]),
    name: z.string().optional(),
    text: z.string(),
    images: z.array(image).optional(),
  })
  .describe("Something that the agent was told. Context, never a step");

export const actionSchema = z.object({
  type: z
    .string()
    .describe("A tool's name, or click, double_click, right_click, move, drag, scroll, type, key"),
  raw: z.string().optional().describe("The action as it was executed"),
  args: z.unknown().optional().describe("The action as structured data"),
  points: z
    .array(pointSchema)
    .optional()
    .describe("Where it landed on the screen before; a drag has two or more"),
  target: elementSchema.optional().describe("The element that it acted on"),
  result: z
    .object({ text: z.string().optional(), error: z.boolean().optional(), images: z.array(image).optional() })
    .optional(),
});

export const stepSchema = z.object({
  context: z.array(messageSchema).optional().describe("Messages that arrived since the step before"),
  agent: z.string().optional().describe("Who acted, in a run with several agents"),
  reasoning: z.string().optional().describe("The agent's thinking, or the text beside a tool call"),
  message: z.string().optional().describe("What the agent said to the user"),
  actions: z.array(actionSchema).default([]),
  before: image.optional(),
  after: image.optional(),
  elements: z.array(elementSchema).optional().describe("Elements on the screen before"),
  logprobs: z.array(z.number()).optional().describe("Log-probabilities of the step's tokens"),
  metadata: metadata.optional(),
});

export const trajectorySchema = z.object({
  format: z.literal(TRAJECTORY_FORMAT).default(TRAJECTORY_FORMAT),
  id: z.string().min(1).max(500).optional().describe("Your own name for the run; unique in a project"),
  goal: z.object({
    id: z.string().min(1).max(500).optional(),
    text: z.string().describe("Empty where the run stores no goal"),
    reference: z.string().optional().describe("The reference answer"),
    subgoals: subgoalListSchema.optional(),
  }),
  policy: z.object({ name: z.string(), version: z.string().optional() }).optional(),
  context: z
    .array(messageSchema)
    .optional()
    .describe("Messages before the first step, such as the system prompt"),
  tools: z.array(z.unknown()).optional().describe("The tool definitions that the agent was given"),
  steps: z.array(stepSchema),
  closing: z.array(messageSchema).optional().describe("Messages after the last step"),
  reward: z.number().optional().describe("The recorded reward. Never shown to a blind pass"),
  metadata: metadata.optional(),
});

export type Point = z.infer<typeof pointSchema>;
export type Box = z.infer<typeof boxSchema>;
export type ScreenElement = z.infer<typeof elementSchema>;
export type Message = z.infer<typeof messageSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Trajectory = z.infer<typeof trajectorySchema>;
