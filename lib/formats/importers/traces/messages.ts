import type { Turn } from "../../chat/conversation";
import { readMessages } from "../../chat/openai-message";
import { asList, asObject, asText, isObject, type JsonObject, joinText, show } from "../../json";
import { isPartList, readPart, toCall, toResult } from "./parts";
import { decode, pick } from "./span";

type Role = "system" | "user" | "assistant";

/** LangChain names a message's role by its type or its class. */
const LANGCHAIN = /^(human|ai|system|tool)(Message(Chunk)?)?$/i;

/** Where requests and responses keep their messages. */
const WRAPPERS = "messages choices candidates generations contents message content output input".split(" ");

function roleOf(message: JsonObject): string | undefined {
  if (!["content", "parts", "tool_calls", "function_call"].some((key) => key in message)) return undefined;
  return asText(message.role) ?? LANGCHAIN.exec(show(message.type))?.[1]?.toLowerCase();
}

/** An item of OpenAI's Responses API that is no message. */
function fromItem(item: JsonObject): JsonObject | undefined {
  const type = show(item.type);
  if (type.endsWith("_call_output")) return toResult(item);
  if (type.endsWith("_call") && pick(item, "call_id", "id"))
    return { role: "assistant", tool_calls: [toCall(item)] };
  if (type !== "reasoning") return undefined;
  const texts = [...asList(item.summary), ...asList(item.content)].map((part) => asText(asObject(part).text));
  return { role: "assistant", reasoning: joinText([...texts, asText(item.text ?? item.content)]) };
}

function fromMessage(message: JsonObject, role: string): JsonObject[] {
  const fields: JsonObject = { ...asObject(message.additional_kwargs), ...message };
  const given = fields.parts ?? fields.content ?? [];
  const parts = (Array.isArray(given) ? given : [given]).map(readPart);
  const listed = [fields.tool_calls, fields.toolCalls, asObject(message.additional_kwargs).tool_calls]
    .map((calls) => asList(decode(calls)))
    .find((calls) => calls.length > 0);
  const calls =
    listed?.map((call) => toCall(asObject(call))) ?? parts.flatMap(({ call }) => (call ? [call] : []));
  const results = parts.flatMap(({ result }) => (result ? [result] : []));
  // LangChain repeats Anthropic's tool_use blocks in tool_calls.
  const content = parts
    .map((part) => part.content)
    .filter((part) => part != null && !(listed && asObject(part).type === "tool_use"));
  if (results.length > 0 && content.length === 0 && calls.length === 0) return results;
  const own = {
    role,
    content,
    name: fields.name,
    tool_calls: calls.length > 0 ? calls : undefined,
    function_call: fields.function_call,
    tool_call_id: fields.tool_call_id ?? fields.id,
    is_error: fields.is_error ?? fields.status === "error",
    reasoning: pick(fields, "reasoning_content", "reasoning"),
    refusal: fields.refusal,
  };
  return calls.length > 0 ? [own, ...results] : [...results, own];
}

/** The messages inside a value, as OpenAI chat; undefined where it is plain data, such as a JSON answer. */
function findMessages(value: unknown, role: Role): JsonObject[] | undefined {
  if (Array.isArray(value)) {
    const found = value.map((item) => findMessages(item, role));
    if (!found.some(Boolean)) return value.length === 0 ? [] : undefined;
    return found.flatMap((messages, index) => messages ?? fromMessage({ content: value[index] }, role));
  }
  if (!isObject(value)) return undefined;
  if (value.lc && isObject(value.kwargs))
    return findMessages({ type: asList(value.id).at(-1), ...value.kwargs }, role);
  const named = roleOf(value);
  if (named) return fromMessage(value, named);
  const item = fromItem(value);
  if (item) return [item];
  if (value.parts || value.tool_calls || value.toolCalls) return fromMessage(value, role);

  for (const key of WRAPPERS) {
    const inner = findMessages(value[key], role);
    if (inner?.length) return inner;
  }
  const text =
    "finish_reason" in value ? value.text : value.model && pick(value, "input", "prompt", "contents");
  return typeof text === "string" ? [{ role, content: text }] : undefined;
}

/** LangChain's Langfuse handler lists each tool's definition as a tool message. */
const isDefinition = (message: unknown): boolean => {
  const { role, content, tool_call_id } = asObject(message);
  return (
    role === "tool" && !tool_call_id && isObject(content) && Boolean(content.function ?? content.input_schema)
  );
};

/** One reply may be recorded as several messages: its reasoning, its text and each call. */
function joinReplies(turns: Turn[]): Turn[] {
  const joined: Turn[] = [];
  for (const turn of turns.flatMap(({ results = [], ...own }) => [...results, own])) {
    const last = joined.at(-1);
    if (last?.role !== "assistant" || turn.role !== "assistant") joined.push(turn);
    else addReply(last, turn);
  }
  return joined;
}

export function addReply(reply: Turn, { text, reasoning, answer, images, calls = [] }: Turn): void {
  const append = (old = "", added = ""): string => (old && added ? `${old}\n\n${added}` : old + added);
  reply.text = append(reply.text, text);
  reply.reasoning = append(reply.reasoning, reasoning) || undefined;
  reply.answer = append(reply.answer, answer) || undefined;
  for (const image of images) reply.images.push(image);
  for (const call of calls) (reply.calls ??= []).push(call);
}

/** Reads a prompt or a reply in any framework's shape. What names no role gets `role`. */
export function readTurns(given: unknown, role: Role): Turn[] {
  const decoded = decode(given);
  if (decoded == null || decoded === "") return [];
  const value = Array.isArray(decoded) ? decoded.filter((item) => !isDefinition(item)) : decoded;
  const messages =
    findMessages(value, role) ?? fromMessage({ content: isPartList(value) ? value : show(value) }, role);
  return messages.length > 0 ? joinReplies(readMessages(messages)) : [];
}

/** The system prompt that a request holds beside its messages, or that a response repeats. */
export function instructionsOf(body: unknown): unknown {
  const fields = asObject(body);
  if (!pick(fields, "model", "messages", "contents")) return undefined;
  return pick(
    { ...asObject(fields.config), ...fields },
    "system",
    "instructions",
    "system_instruction",
    "systemInstruction",
  );
}

export function toolsOf(body: unknown): unknown[] {
  if (Array.isArray(body)) return body.filter(isDefinition).map((message) => asObject(message).content);
  return asList(asObject(body).tools ?? asObject(asObject(body).config).tools);
}

/** What the user asked for, where the input of a whole trace says so. */
export function requestOf(input: unknown): Turn[] {
  const value = decode(input);
  if (findMessages(value, "user")) return readTurns(value, "user");
  const text = isObject(value) ? pick(value, "task", "query", "question", "input", "prompt") : value;
  return typeof text === "string" ? readTurns({ role: "user", content: text }, "user") : [];
}
