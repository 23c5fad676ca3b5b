import { z } from "zod";
import type { EnvironmentCheck } from "../environment/protocol";
import { type ProbeQuestion, probeSchema, whyUnaskable } from "../probes/probe";
import { MOST_ARGUMENT_CHARS } from "../probes/terms";
import { type ChatTool, strictObject, type ToolCall } from "./chat";

export const toolsOf = (checks: EnvironmentCheck[]): ChatTool[] =>
  checks.map(({ name, description, parameters }) => ({
    type: "function",
    function: {
      name,
      description,
      parameters: strictObject(
        Object.fromEntries(
          parameters.map(({ name, description }) => [name, { type: "string", description }]),
        ),
      ),
      strict: true,
    },
  }));

/** Some servers send no text at all for a call with no arguments. */
const argumentsSchema = z
  .string()
  .transform((text): unknown => {
    try {
      return JSON.parse(text.trim() || "{}");
    } catch {
      return null;
    }
  })
  .pipe(probeSchema.shape.args);

/** The question that a call asks, or what to tell the model is wrong with it. */
export function readCall(checks: EnvironmentCheck[], call: ToolCall): ProbeQuestion | { error: string } {
  const args = argumentsSchema.safeParse(call.function.arguments).data;
  if (!args)
    return {
      error: `Give the arguments as a JSON object of strings, each up to ${MOST_ARGUMENT_CHARS} characters.`,
    };
  const question = { check: call.function.name, args };
  const error = whyUnaskable(checks, question);
  return error ? { error } : question;
}
