import type { Trajectory } from "@/lib/domain/trajectory/schema";
import { readComputerCalls } from "../gui/computer-tool";
import type { Draft } from "../importers/importer";
import { asText, type JsonObject, nonEmpty } from "../json";
import { leftovers, takeGoal, toConversation, type Turn } from "./conversation";

export interface Facts extends Pick<Trajectory, "id" | "tools" | "reward"> {
  idHint: string;
  /** Without it, the first user message is the goal. */
  goal?: string;
  model?: unknown;
  metadata: JsonObject;
}

export const systemTurn = (text: string, name?: string): Turn => ({ role: "system", name, text, images: [] });

/** The run that a conversation makes. */
export function readRun(turns: Turn[], facts: Facts): Draft {
  const { id, idHint, goal: given, model, tools, reward, metadata } = facts;
  const { goal, rest } = given === undefined ? takeGoal(turns) : { goal: given, rest: turns };
  const { context, steps, closing, warnings } = toConversation(rest);
  readComputerCalls(steps, context);
  const name = asText(model);
  const fields = { ...metadata, messageFields: leftovers(turns) ?? metadata.messageFields };
  return {
    trajectory: {
      id,
      tools,
      reward,
      goal: { text: goal.trim() },
      policy: name === undefined ? undefined : { name },
      context,
      steps,
      closing,
      metadata: nonEmpty(
        Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
      ),
    },
    idHint,
    pixels: true,
    warnings,
  };
}
