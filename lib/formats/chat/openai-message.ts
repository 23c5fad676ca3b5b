import { clip, FormatError } from "../errors";
import {
  asId,
  asList,
  asObject,
  asText,
  isObject,
  type JsonObject,
  joinText,
  nonEmpty,
  show,
  unwrapJson,
} from "../json";
import type { Call, Turn } from "./conversation";

const ROLES = new Map<string, Turn["role"]>([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["model", "assistant"],
  ["ai", "assistant"],
  ["tool", "tool"],
  ["function", "tool"],
]);

const INLINE_IMAGE = "local_base64_img:";

export const isChatMessage = (value: unknown): boolean =>
  isObject(value) && typeof value.role === "string" && ("content" in value || "tool_calls" in value);

function imageOf(part: JsonObject): string | undefined {
  const source = asObject(part.source);
  const data = asText(source.data);
  if (part.type === "image" && data) return `data:${asText(source.media_type) ?? "image/png"};base64,${data}`;
  const url = asText(part.image_url) ?? asText(asObject(part.image_url).url);
  return url ?? (part.type === "image" ? (asText(source.url) ?? asText(part.image)) : undefined);
}

/** Reads content that is text, null or a list of parts. A part of unknown type is shown as JSON. */
export function readContent(content: unknown): Pick<Turn, "text" | "images" | "reasoning"> {
  const texts: string[] = [];
  const thoughts: string[] = [];
  const images: string[] = [];
  for (const part of Array.isArray(content) ? content : [content]) {
    const fields = asObject(part);
    const image = imageOf(fields);
    const text = typeof fields.type === "string" && typeof fields.text === "string" ? fields.text : undefined;
    if (image) images.push(image);
    else if (typeof fields.thinking === "string") thoughts.push(fields.thinking);
    else if (typeof part === "string" && part.startsWith(INLINE_IMAGE)) {
      images.push(`data:image/png;base64,${part.slice(INLINE_IMAGE.length).trim()}`);
    } else texts.push(text ?? asText(fields.refusal) ?? show(part));
  }
  return { text: joinText(texts) ?? "", images, reasoning: joinText(thoughts) };
}

function readCall(raw: unknown): Call {
  const call = asObject(raw);
  const inner = asObject(call.function ?? call.custom ?? call);
  const type = asText(inner.name) ?? asText(call.function);
  const id = asId(call.id ?? call.tool_id ?? call.call_id);
  if (!type) return { id, action: { type: "unknown", raw: show(raw) } };
  const given = inner.arguments ?? inner.args ?? inner.input ?? call.arguments;
  return { id, action: { type, raw: show(given) || undefined, args: unwrapJson(given) } };
}

function readMessage(raw: unknown, position: number): Turn {
  if (!isObject(raw) || typeof raw.role !== "string")
    throw new FormatError(`Message ${position + 1} has no role.`);
  const { role: given, content, name, tool_call_id, tool_id, is_error, ...others } = raw;
  const role = ROLES.get(given.trim().toLowerCase());
  const { text, images, reasoning: thinking } = readContent(content);
  const turn: Turn = { role: role ?? "user", name: asText(name) ?? (role ? undefined : given), text, images };
  if (!role) turn.warning = `The role "${clip(given)}" is unknown, so its messages are context, not steps.`;
  if (role !== "assistant") {
    turn.text = joinText([thinking, text]) ?? "";
    turn.callId = asId(tool_call_id ?? tool_id);
    turn.error = is_error === true || undefined;
    turn.extra = nonEmpty(others);
    return turn;
  }
  const { tool_calls, function_call, reasoning_content, reasoning, refusal, ...extra } = others;
  const calls = unwrapJson(tool_calls || function_call || []);
  turn.text = joinText([text, show(refusal)]) ?? "";
  turn.reasoning = joinText([...new Set([show(reasoning_content), show(reasoning), thinking])]);
  turn.calls = (Array.isArray(calls) ? calls : [calls]).map(readCall);
  turn.extra = nonEmpty(extra);
  return turn;
}

export function readMessages(messages: unknown): Turn[] {
  const list = asList(messages);
  if (list.length === 0) throw new FormatError("The record holds no list of messages.");
  return list.map(readMessage);
}
