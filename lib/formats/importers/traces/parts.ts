import { asList, asObject, asText, isObject, type JsonObject, show } from "../../json";
import { decode, pick } from "./span";

/** One part of a message, in the terms of OpenAI chat. */
interface Part {
  content?: unknown;
  call?: JsonObject;
  result?: JsonObject;
}

const ID = ["call_id", "toolCallId", "toolUseId", "id"];
const ENVELOPE = new Set(["content", "isError"]);
const PART_TYPE = /^((input_|output_)?(text|image)|image_url|thinking|reasoning|tool_use|tool_result)$/;

/** Gemini and Bedrock give a part no type: its one field says what it is. */
function soleField(part: JsonObject): string | undefined {
  const keys = Object.keys(part).filter((key) => part[key] != null && !key.startsWith("thought"));
  return keys.length === 1 ? keys[0] : undefined;
}

/** Whether a list is the parts of a message, and not just data. */
export function isPartList(value: unknown): value is unknown[] {
  return asList(value)
    .map(asObject)
    .some(
      (part) => PART_TYPE.test(show(part.type)) || /^(text|toolUse|toolResult)$/.test(soleField(part) ?? ""),
    );
}

export function toCall(call: JsonObject): JsonObject {
  if (isObject(call.function)) return call;
  const given = pick(call, "arguments", "args", "input", "action");
  const name = pick(call, "name", "toolName", "tool_name") ?? asText(call.type)?.replace(/_call$/, "");
  return { id: pick(call, ...ID), function: { name, arguments: given } };
}

/** What a tool returned, without the envelope that some frameworks put around it. */
export function toolOutput(given: unknown): unknown {
  const value = decode(given);
  const fields = asObject(value);
  if (fields.type === "function_result") return show(fields.result);
  if (/^(error-)?(text|json)$/.test(show(fields.type)) && "value" in fields) return show(fields.value);
  if (fields.type === "tool" && "content" in fields) return fields.content;
  if (fields.type === "computer_screenshot" || fields.type === "input_image") return [fields];
  const parts = Object.keys(fields).every((key) => ENVELOPE.has(key)) && (fields.content ?? value);
  if (isPartList(parts)) return parts.map((part) => readPart(part).content ?? part);
  return typeof value === "string" ? value : show(given);
}

export function toResult(result: JsonObject): JsonObject {
  return {
    role: "tool",
    tool_call_id: pick(result, ...ID),
    name: pick(result, "name", "toolName"),
    content: toolOutput(pick(result, "response", "result", "output", "content")),
    is_error: result.status === "error" || result.isError === true,
  };
}

function imageOf(part: JsonObject): unknown {
  const blob = asObject(pick(part, "inline_data", "inlineData") ?? part);
  const mime = asText(pick(blob, "mime_type", "mimeType", "media_type", "mediaType"));
  if (part.modality !== "image" && !mime?.startsWith("image/")) return undefined;
  const data = asText(pick(blob, "content", "data"));
  if (data && !/^(data|https?):/.test(data)) return `data:${mime ?? "image/png"};base64,${data}`;
  return data ?? pick(blob, "uri", "url");
}

/** Reads a part as GenAI, Gemini, Bedrock or the AI SDK spell it. Others are left for the chat reader. */
export function readPart(part: unknown): Part {
  if (!isObject(part)) return { content: part };
  const type = show(part.type).replace("-", "_").replace("server_tool_call", "tool_call");
  const call = type === "tool_call" ? part : pick(part, "function_call", "functionCall", "toolUse");
  if (isObject(call)) return { call: toCall(call) };
  const isResult = type === "tool_call_response" || part.type === "tool-result";
  const result = isResult ? part : pick(part, "function_response", "functionResponse", "toolResult");
  if (isObject(result)) return { result: toResult(result) };
  const image = imageOf(part);
  if (image) return { content: { type: "image_url", image_url: image } };

  const text = part.text ?? part.content;
  if (typeof text !== "string") return { content: part };
  if (type === "reasoning" || type === "thinking" || part.thought === true)
    return { content: { type: "thinking", thinking: text } };
  return { content: type === "text" || soleField(part) === "text" ? { type: "text", text } : part };
}
