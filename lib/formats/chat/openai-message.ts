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
import { readBlocks } from "./anthropic-blocks";
import { readContent } from "./content";
import type { Call, Turn } from "./conversation";
import { readLogprobs } from "./logprobs";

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

export { readContent };

export const isChatMessage = (value: unknown): boolean =>
  isObject(value) && typeof value.role === "string" && ("content" in value || "tool_calls" in value);

const KNOWN = new Set(["role", "content", "name", "tool_call_id", "tool_id", "is_error"]);
const KNOWN_OF_AGENT = new Set([
  ...KNOWN,
  "tool_calls",
  "function_call",
  "reasoning_content",
  "reasoning",
  "refusal",
]);

/** Several times quicker than a rest pattern, since there are seldom any. */
function others(message: JsonObject, known: Set<string>): JsonObject | undefined {
  const keys = Object.keys(message).filter((key) => !known.has(key));
  return keys.length > 0 ? Object.fromEntries(keys.map((key) => [key, message[key]])) : undefined;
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
  const { role: given, content, name, tool_call_id, tool_id, is_error } = raw;
  const role = ROLES.get(given.trim().toLowerCase());
  const blocks = readBlocks(content, role === "assistant");
  const { reasoning: thinking, calls: uses = [], citations, text, images, results, answer } = blocks;
  const speaker = asText(name) ?? (role ? undefined : given);
  const turn: Turn = { role: role ?? "user", name: speaker, text, images, results, answer };
  if (!role) turn.warning = `The role "${clip(given)}" is unknown, so its messages are context, not steps.`;
  if (role !== "assistant") {
    turn.text = joinText([thinking, text]) ?? "";
    turn.callId = asId(tool_call_id ?? tool_id);
    turn.error = is_error === true || undefined;
    turn.extra = others(raw, KNOWN);
    // A message that only carries results stands for the last of them.
    const last = turn.text || turn.images.length > 0 ? undefined : turn.results?.pop();
    return last ? { ...turn, ...last, callId: last.callId ?? turn.callId } : turn;
  }
  const { tool_calls, function_call, reasoning_content, reasoning, refusal } = raw;
  const extra = others(raw, KNOWN_OF_AGENT) ?? {};
  const calls = unwrapJson(tool_calls || function_call || []);
  turn.text = joinText([text, show(refusal)]) ?? "";
  turn.reasoning = joinText([...new Set([show(reasoning_content), show(reasoning), thinking])]);
  turn.calls = (Array.isArray(calls) ? calls : [calls]).map(readCall);
  if (uses.length > 0) {
    // Some frameworks list each call twice: as a block, and under `tool_calls`.
    const listed = new Set(turn.calls.map(({ id }) => id));
    turn.calls = [...uses.filter(({ id }) => !listed.has(id)), ...turn.calls];
  }
  turn.logprobs = readLogprobs(extra.logprobs);
  if (turn.logprobs) delete extra.logprobs;
  if (citations) extra.citations = citations;
  turn.extra = nonEmpty(extra);
  return turn;
}

/** One turn for each message, in OpenAI's shape or Anthropic's. */
export function readMessages(messages: unknown): Turn[] {
  const list = asList(messages);
  if (list.length === 0) throw new FormatError("The record holds no list of messages.");
  return list.map(readMessage);
}
