import { isAnthropicBlock } from "../../chat/anthropic-blocks";
import { isChatMessage, readContent, readMessages } from "../../chat/openai-message";
import { readRun, systemTurn } from "../../chat/read-run";
import { asList, asObject, type JsonObject, unwrapJson } from "../../json";
import type { Draft, Importer } from "../importer";
import { factsOf, requestOf, responseOf, withReply } from "./exchange";

const isReply = (value: JsonObject): boolean =>
  value.role === "assistant" && "stop_reason" in value && Array.isArray(value.content);

const hasOwnMarks = (message: JsonObject): boolean =>
  isReply(message) || asList(message.content).some(isAnthropicBlock);

/** The API knows two roles, and keeps calls inside the content. */
const fits = (message: JsonObject): boolean =>
  (message.role === "user" || message.role === "assistant") &&
  isChatMessage(message) &&
  !("tool_calls" in message);

export function isAnthropic(record: JsonObject): boolean {
  const request = requestOf(record, "messages");
  const messages = asList(request.messages).map(asObject);
  if (messages.length === 0 || !messages.every(fits)) return false;
  const hasOwnTools = asList(request.tools).some((tool) => "input_schema" in asObject(tool));
  return Boolean(request.system) || hasOwnTools || isReply(responseOf(record)) || messages.some(hasOwnMarks);
}

function parse(record: JsonObject): Draft {
  const { messages, system } = requestOf(record, "messages");
  const { role, content } = responseOf(record);
  const reply = role === "assistant" ? readMessages([{ role, content }]) : [];
  const turns = withReply(readMessages(unwrapJson(messages)), reply);
  const prompt = readContent(system).text;
  const facts = factsOf(record, ["messages", "system"], reply.length > 0 ? ["role", "content"] : []);
  return readRun(prompt ? [systemTurn(prompt), ...turns] : turns, {
    ...facts,
    model: facts.model ?? turns.findLast(({ extra }) => extra?.model)?.extra?.model,
    idHint: "anthropic",
  });
}

export const anthropic: Importer = {
  id: "anthropic",
  title: "Anthropic Messages",
  refines: "openai-chat",
  record: { detect: isAnthropic, parse },
  rows: { detect: (row) => fits(row) && hasOwnMarks(row), parse: (messages) => parse({ messages }) },
};
