import type { FailureCause } from "./terms";

/** What is sent to a chat completions server. Only a user's message may hold images. */
export type ChatPart = { type: "text"; text: string } | { type: "image_url"; image_url: { url: string } };

export interface ChatTool {
  type: "function";
  function: { name: string; description: string; parameters: object; strict: true };
}

export interface ToolCall {
  id: string;
  type: "function";
  /** The arguments are JSON text, as the model wrote it. */
  function: { name: string; arguments: string };
}

export type ChatMessage =
  | { role: "system"; content: string }
  | { role: "user"; content: string | ChatPart[] }
  | { role: "assistant"; content: string | null; tool_calls: ToolCall[] }
  | { role: "tool"; tool_call_id: string; content: string };

export interface ChatRequest {
  messages: ChatMessage[];
  /** A strict JSON schema for the reply. Servers vary, so check the reply all the same. */
  format: { name: string; schema: object };
  tools?: ChatTool[];
}

/** `json` is parsed, but not checked against the schema. A `detail` is in our own words. */
export type Completion = { tokens: number; estimated: boolean } & (
  | { json: unknown; failure?: undefined }
  | { calls: ToolCall[]; content: string | null; json?: undefined; failure?: undefined }
  | { failure: FailureCause; detail?: string }
);

/** Strict schemas require every property and allow no others. */
export const strictObject = (properties: Record<string, object>): object => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
