import { LimitError, type Limits } from "@/lib/domain/limits";
import type { Call, Turn } from "../../chat/conversation";
import { readMessages } from "../../chat/openai-message";
import { asList, asObject, asText, isObject, type JsonObject, joinText, show, unwrapJson } from "../../json";
import { kept } from "./shared";

const ATTACHMENT = /^(?:attachment|tc):\/\/(\w+)$/;

export type Resolve = (value: unknown) => unknown;

/** Puts a sample's attachments back where they are named. One may be named many times, so they are counted. */
export function resolver(attachments: JsonObject, limits: Limits, warnings: string[]): Resolve {
  let size = 0;
  return function resolve(value): unknown {
    if (Array.isArray(value)) return value.map(resolve);
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, resolve(field)]));
    const key = typeof value === "string" ? ATTACHMENT.exec(value)?.[1] : undefined;
    if (key === undefined) return value;
    const content = attachments[key];
    if (typeof content !== "string") {
      warnings.push("The sample names an attachment that it does not hold.");
      return value;
    }
    if ((size += content.length) > limits.trajectoryBytes) throw new LimitError("trajectoryBytes", limits);
    return content;
  };
}

/** A tool that the model's provider ran, such as a web search, comes with its result. */
function readHostedCall({ name, tool_type, arguments: args, result, error }: JsonObject): Call {
  const text = joinText([show(result), show(error)]);
  const type = asText(name) ?? asText(tool_type) ?? "unknown";
  return { action: { type, args: unwrapJson(args), result: { text, error: error ? true : undefined } } };
}

const readThought = ({ reasoning, summary, redacted }: JsonObject): string | undefined =>
  redacted ? (asText(summary) ?? "[The reasoning is encrypted.]") : (asText(reasoning) ?? asText(summary));

export function readInspectMessages(messages: unknown[]): Turn[] {
  const own = messages.map((raw) => {
    const { content, error, tool_error, function: tool, ...rest } = asObject(raw);
    const parts = Array.isArray(content) ? content : [content];
    const ofType = (type: string): JsonObject[] => parts.map(asObject).filter((part) => part.type === type);
    const failure = show(asObject(error).message ?? error ?? tool_error);
    const plain = parts.filter((part) => !/^(reasoning|tool_use)$/.test(show(asObject(part).type)));
    const reasoning = joinText([show(rest.reasoning), ...ofType("reasoning").map(readThought)]);
    const chat = { name: tool, ...rest, content: [...plain, failure], reasoning, is_error: failure !== "" };
    const unparsed = asList(rest.tool_calls).flatMap((call) => asText(asObject(call).parse_error) ?? []);
    return { chat, hosted: ofType("tool_use").map(readHostedCall), unparsed };
  });
  const turns = own.length > 0 ? readMessages(own.map(({ chat }) => chat)) : [];
  return turns.map((turn, index) => {
    const { hosted = [], unparsed } = own[index] ?? {};
    turn.extra = kept({ ...turn.extra, parse_errors: unparsed });
    if (hosted.length === 0) return turn;
    // With no call left open, the text is the answer that the hosted tools led to.
    const answer = turn.calls?.length ? undefined : turn.text;
    return { ...turn, text: answer ? "" : turn.text, answer, calls: [...hosted, ...(turn.calls ?? [])] };
  });
}
