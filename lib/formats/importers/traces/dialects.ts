import { asList, asObject, isObject, type JsonObject, nonEmpty } from "../../json";
import { isPartList } from "./parts";
import { decode, pick, type SpanEvent } from "./span";

type Side = "input" | "output";

/** Groups the fields `prefix.N.rest` by N, in order. N is never used as a position, as it may be huge. */
export function indexed(fields: JsonObject, prefix: string): JsonObject[] {
  const groups = new Map<number, [string, unknown][]>();
  for (const key of Object.keys(fields)) {
    if (!key.startsWith(prefix)) continue;
    const [, index, rest] = /^\.(\d+)\.(.+)/.exec(key.slice(prefix.length)) ?? [];
    if (!rest) continue;
    const group = groups.get(Number(index)) ?? [];
    groups.set(Number(index), group);
    group.push([rest, fields[key]]);
  }
  return [...groups].sort(([a], [b]) => a - b).map(([, entries]) => Object.fromEntries(entries));
}

const defaultRole = (side: Side): string => (side === "input" ? "user" : "assistant");

function namedCall(fields: JsonObject, prefix: string): JsonObject | undefined {
  const name = fields[`${prefix}name`];
  return name
    ? { name, arguments: pick(fields, `${prefix}arguments`, `${prefix}arguments_json`) }
    : undefined;
}

function openInference(attributes: JsonObject, side: Side): JsonObject[] {
  return indexed(attributes, `llm.${side}_messages`).map((fields) => {
    const parts = indexed(fields, "message.contents").map((part) => {
      const image = pick(part, "message_content.image.image.url", "message_content.image.url");
      if (image) return { type: "image_url", image_url: image };
      return { type: part["message_content.type"] ?? "text", text: part["message_content.text"] ?? "" };
    });
    const content = fields["message.content"];
    return {
      role: fields["message.role"] ?? defaultRole(side),
      name: fields["message.name"],
      content: content == null || parts.some(({ text }) => text === content) ? parts : [content, ...parts],
      tool_call_id: fields["message.tool_call_id"],
      function_call: namedCall(fields, "message.function_call_"),
      tool_calls: indexed(fields, "message.tool_calls").map((call) => ({
        id: call["tool_call.id"],
        ...namedCall(call, "tool_call.function."),
      })),
    };
  });
}

/** Content that is text, or a list of parts as JSON. */
function contentOf(given: unknown): unknown {
  const parts = decode(given);
  return isPartList(parts) ? parts : given;
}

function indexedGenAi(attributes: JsonObject, side: Side): JsonObject[] {
  return indexed(attributes, side === "input" ? "gen_ai.prompt" : "gen_ai.completion").map((fields) => ({
    ...fields,
    ...(fields.role === "thinking"
      ? { role: "assistant", content: undefined, reasoning: fields.content }
      : { role: fields.role ?? defaultRole(side), content: contentOf(fields.content ?? fields.user) }),
    function_call: namedCall(fields, "function_call."),
    tool_calls: indexed(fields, "tool_calls").map((call) => ({
      id: call.id,
      ...(namedCall(call, "") ?? namedCall(call, "function.")),
    })),
  }));
}

function fromEvents(attributes: JsonObject, events: SpanEvent[], side: Side): JsonObject[] {
  // Logfire keeps a span's events in an attribute.
  const inline = asList(decode(attributes.events))
    .map(asObject)
    .map((fields) => ({ name: fields["event.name"], attributes: fields }));
  const pattern = side === "input" ? /^gen_ai\.(system|user|assistant|tool)\.message$/ : /^gen_ai\.choice$/;
  return [...events, ...inline].flatMap(({ name, attributes: fields }) => {
    const match = typeof name === "string" && pattern.exec(name);
    if (!match) return [];
    const body = { ...fields, ...asObject(decode(fields["gen_ai.event.content"])) };
    const inner = decode(body.message);
    const message: JsonObject = isObject(inner) ? inner : { content: body.message, ...body };
    return { ...message, role: match[1] ?? "assistant", content: contentOf(message.content) };
  });
}

function aiSdkReply(attributes: JsonObject): JsonObject | undefined {
  const [content, toolCalls, reasoning] = [
    pick(attributes, "ai.response.text", "ai.response.object"),
    attributes["ai.response.toolCalls"],
    attributes["ai.response.reasoning"],
  ];
  return content || toolCalls ? { role: "assistant", content, toolCalls, reasoning } : undefined;
}

/** The messages of one side of a model call, in whichever dialect the span has them. */
export function messagesOf(attributes: JsonObject, events: SpanEvent[], side: Side): unknown {
  const older =
    side === "input"
      ? pick(attributes, "gen_ai.prompt", "ai.prompt.messages", "gcp.vertex.agent.llm_request")
      : (pick(attributes, "gen_ai.completion", "gcp.vertex.agent.llm_response") ?? aiSdkReply(attributes));
  return (
    pick(attributes, `gen_ai.${side}.messages`) ??
    nonEmpty(openInference(attributes, side)) ??
    nonEmpty(indexedGenAi(attributes, side)) ??
    nonEmpty(fromEvents(attributes, events, side)) ??
    (older === "{}" ? undefined : older)
  );
}

/** The input or output of any span, as it was recorded. */
export function payloadOf(attributes: JsonObject, side: Side): unknown {
  return pick(attributes, `langfuse.observation.${side}`, `${side}.value`, `traceloop.entity.${side}`);
}
