import type { Turn } from "../../chat/conversation";
import { readContent } from "../../chat/content";
import { readLogprobs } from "../../chat/logprobs";
import { asId, asList, asObject, asText, type JsonObject, nonEmpty, show } from "../../json";
import { indexed, messagesOf, payloadOf } from "./dialects";
import { instructionsOf, readTurns, toolsOf } from "./messages";
import { toolOutput } from "./parts";
import { decode, pick, type Span } from "./span";

export interface ModelCall {
  input: Turn[];
  output: Turn[];
  model?: string;
  tools: unknown[];
  logprobs?: number[];
  /** Its messages are JSON that cannot be read, as when an exporter limits the length of attributes. */
  garbled: boolean;
}

export interface ToolRun extends Pick<Turn, "text" | "images"> {
  name: string;
  callId?: string;
  args: unknown;
}

/** What a span stands for. */
export interface Activity {
  span: Span;
  /** "aside" is a call or a tool run that another span stands for, or that holds no messages. */
  kind: "model" | "tool" | "agent" | "evaluator" | "other" | "aside";
  agent?: string;
  call?: ModelCall;
}

const KIND_FIELDS = [
  "langfuse.observation.type",
  "openinference.span.kind",
  "gen_ai.operation.name",
  "traceloop.span.kind",
  "llm.request.type",
  "ai.operationId",
];
const KINDS = Object.entries({
  model: /^(llm|generation|chat|(text_)?completion|generate_content|ai\.\w+\.do(generate|stream))$/i,
  tool: /^(tool|execute_tool|ai\.toolcall)$/i,
  agent: /^(agent|invoke_agent)$/i,
  evaluator: /^evaluator$/i,
  other:
    /^(span|event|chain|task|\w*workflow|embeddings?|retrieve?\w+|rerank\w*|guardrail|create_agent|ai\..+|execute_\w+)$/i,
}) as [Activity["kind"], RegExp][];

/** Attributes that steps show, and so metadata leaves out. */
const SHOWN =
  /^(llm\.(input_messages|output_messages|tools|request\.functions)|gen_ai\.(prompt|completion|input\.messages|output\.messages|system_instructions|tool\.definitions)|ai\.(prompt|response\.(text|toolCalls))|gcp\.vertex\.agent\.llm_|logfire\.json_schema)/;
const PAYLOAD = /^(langfuse\.observation|traceloop\.entity)\.(in|out)put$|^(in|out)put\.value$/;
const HOLDS_MESSAGES = /"(role|messages)\\{0,7}":/;

function toolDefinitions(attributes: JsonObject, bodies: unknown[]): unknown[] {
  const lists = [
    asList(decode(pick(attributes, "gen_ai.tool.definitions", "ai.prompt.tools"))),
    indexed(attributes, "llm.tools").map((tool) => tool["tool.json_schema"] ?? tool),
    indexed(attributes, "llm.request.functions").map((tool) => ({
      ...tool,
      parameters: decode(tool.parameters),
    })),
    ...bodies.map(toolsOf),
  ];
  return (lists.find((list) => list.length > 0) ?? []).map(decode);
}

function readCall(attributes: JsonObject, prompt: unknown, reply: unknown): ModelCall {
  const [request, response] = [payloadOf(attributes, "input"), payloadOf(attributes, "output")].map(decode);
  const recorded = (side: "input" | "output"): boolean => attributes[`langfuse.observation.${side}`] != null;
  const sent = recorded("input") ? request : decode(prompt ?? request);
  const received = recorded("output") ? response : decode(reply ?? response);
  const input = readTurns(sent, "user");
  const instructions =
    attributes["gen_ai.system_instructions"] ?? instructionsOf(sent) ?? instructionsOf(response);
  const system = input.some(({ role }) => role === "system") ? [] : readTurns(instructions, "system");
  const model = pick(
    attributes,
    "langfuse.observation.model.name",
    "gen_ai.response.model",
    "llm.model_name",
    "gen_ai.request.model",
    "ai.model.id",
  );
  return {
    input: [...system, ...input],
    output: readTurns(received, "assistant"),
    garbled: [sent, received].some(
      (side) => typeof side === "string" && /^\s*[[{]/.test(side) && HOLDS_MESSAGES.test(side),
    ),
    model: asText(model),
    tools: toolDefinitions(attributes, [sent, response]),
    logprobs: readLogprobs(asObject(asList(asObject(response).choices)[0] ?? response).logprobs),
  };
}

export function readActivity(span: Span): Activity {
  // These events carry what would otherwise be the span's own attributes.
  const details = span.events.filter(({ name }) => /^gen_ai\.(content\.|client\.inference\.)/.test(name));
  const attributes = Object.fromEntries(
    [...details, span].flatMap((holder) => Object.entries(holder.attributes)),
  );
  const declared = KIND_FIELDS.map((field) => show(attributes[field]))
    .map((value) => KINDS.find(([, pattern]) => pattern.test(value))?.[0])
    .find(Boolean);
  let kind = declared ?? (attributes["gen_ai.tool.name"] ? "tool" : undefined);
  let call: ModelCall | undefined;
  if (kind === undefined || kind === "model") {
    const prompt = messagesOf(attributes, span.events, "input");
    const reply = messagesOf(attributes, span.events, "output");
    if (kind || prompt || reply) [kind, call] = ["model", readCall(attributes, prompt, reply)];
  }
  const named = asText(pick(attributes, "gen_ai.agent.name", "agent.name", "langgraph_node"));
  const agent = named ?? (kind === "agent" ? span.name.replace(/^invoke_agent /, "") : undefined);
  return { span, kind: kind ?? "other", agent, call };
}

export function toolName({ name, attributes }: Span): string {
  const given = pick(
    attributes,
    "gen_ai.tool.name",
    "tool.name",
    "ai.toolCall.name",
    "traceloop.entity.name",
  );
  return asText(given) ?? name.replace(/^execute_tool /, "");
}

export function readToolRun(span: Span): ToolRun {
  const { attributes } = span;
  const args = pick(
    attributes,
    "gen_ai.tool.call.arguments",
    "tool_arguments",
    "ai.toolCall.args",
    "gcp.vertex.agent.tool_call_args",
  );
  const output = pick(
    attributes,
    "gen_ai.tool.call.result",
    "tool_response",
    "ai.toolCall.result",
    "gcp.vertex.agent.tool_response",
  );
  const { text, images } = readContent(toolOutput(output ?? payloadOf(attributes, "output")));
  return {
    name: toolName(span),
    callId: asId(pick(attributes, "gen_ai.tool.call.id", "tool_call.id", "tool.id", "ai.toolCall.id")),
    args: decode(args ?? payloadOf(attributes, "input")),
    text,
    images,
  };
}

/** A span as metadata keeps it: without another copy of the messages. */
export function factsOf({ span, kind }: Activity): JsonObject {
  const kept = Object.entries(span.attributes).filter(
    ([key, value]) =>
      value != null &&
      !SHOWN.test(key) &&
      !(kind === "model" && PAYLOAD.test(key)) &&
      !HOLDS_MESSAGES.test(show(value)),
  );
  return {
    spanId: span.id,
    parentId: span.parentId,
    name: span.name,
    startNanoseconds: String(span.start),
    endNanoseconds: String(span.end),
    error: span.error,
    attributes: nonEmpty(Object.fromEntries(kept)),
    events: nonEmpty(
      span.events.filter(({ name }) => !/^gen_ai\.(\w+\.message|choice|content\.|client\.)/.test(name)),
    ),
  };
}
