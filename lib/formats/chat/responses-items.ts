import { FormatError } from "../errors";
import { asList, asObject, asText, isObject, type JsonObject, joinText, show } from "../json";
import { readContent } from "./content";
import type { Turn } from "./conversation";
import { readLogprobs } from "./logprobs";
import { readMessages } from "./openai-message";
import { systemTurn } from "./read-run";
import { readCallItem, readOutputItem } from "./responses-calls";

const HOSTED = /^((web|file)_search|code_interpreter|image_generation|mcp)(_call)?$/;

const typeOf = (item: unknown): string => asText(asObject(item).type) ?? "";

/** Whether a list's entry is one that only the Responses API has. */
export function isResponsesItem(item: unknown): boolean {
  if (!isObject(item)) return false;
  const type = typeOf(item);
  if (type === "reasoning") return "summary" in item;
  if (/^(function|custom_tool|computer|(local_)?shell|apply_patch)_call(_output)?$/.test(type))
    return "call_id" in item;
  if (type.endsWith("_call") && HOSTED.test(type)) return true;
  if (type === "message" && typeof item.content === "string") return "role" in item;
  return (
    "role" in item &&
    asList(item.content).some((part) => /^(input_(text|image)|output_text)$/.test(typeOf(part)))
  );
}

/** Encrypted reasoning is of use to no reader, so it goes no further. */
function readItem({ encrypted_content, ...item }: JsonObject): Turn {
  const type = typeOf(item);
  const blank: Turn = { role: "assistant", text: "", images: [] };
  if (type === "reasoning") {
    const { type, summary, content, ...extra } = item;
    const texts = new Set([readContent(summary).text, readContent(content).text]);
    return { ...blank, reasoning: joinText([...texts]), extra };
  }
  if (type.endsWith("_call")) {
    const { calls, rest } = readCallItem(item);
    return { ...blank, calls, extra: rest };
  }
  if (type.endsWith("_call_output")) return readOutputItem(item);
  if (typeof item.role !== "string") return systemTurn(show(item), type);

  const { type: _, ...message } = item;
  const turn = readMessages([message])[0] ?? blank;
  const parts = asList(item.content).map(asObject);
  const annotations = parts.flatMap((part) => asList(part.annotations));
  turn.logprobs ??= readLogprobs(parts.flatMap((part) => asList(part.logprobs)));
  if (annotations.length > 0) turn.extra = { ...turn.extra, annotations };
  return turn;
}

/** The items that the model gave in one go are one turn. */
function merge(parts: Turn[]): Turn {
  const lastCall = parts.findLastIndex(({ calls }) => calls?.length);
  const last = parts[lastCall]?.calls?.at(-1)?.action;
  // After a tool that the server ran, the model has the result and can answer.
  const answerAt = last && (last.result || HOSTED.test(last.type)) ? lastCall + 1 : parts.length;
  const textOf = (some: Turn[]): string | undefined =>
    joinText(some.flatMap(({ text, answer }) => [text, answer]));
  const items = parts.map(({ extra }): JsonObject => extra ?? {});
  const tokens = parts.flatMap(
    ({ logprobs, extra }) => readLogprobs(extra?.generation_log_probs) ?? logprobs ?? [],
  );
  const kept = items
    .map(({ generation_log_probs, ...item }) => item)
    .filter((item) => Object.keys(item).length > 0);
  return {
    role: "assistant",
    name: parts.find(({ name }) => name)?.name,
    text: textOf(parts.slice(0, answerAt)) ?? "",
    answer: textOf(parts.slice(answerAt)),
    images: parts.flatMap(({ images }) => images),
    reasoning: joinText(parts.map(({ reasoning }) => reasoning)),
    calls: parts.flatMap(({ calls }) => calls ?? []),
    results: parts.flatMap(({ results }) => results ?? []),
    logprobs: readLogprobs(tokens),
    extra: kept.length > 0 ? { items: kept } : undefined,
  };
}

/** Reads the items of OpenAI's Responses API. An item of unknown type is shown as context. */
export function readItems(items: unknown[]): Turn[] {
  const turns: Turn[] = [];
  let own: Turn[] = [];
  const settle = (): void => {
    if (own.length > 0) turns.push(merge(own));
    own = [];
  };
  items.forEach((item, position) => {
    if (!isObject(item) || (!typeOf(item) && typeof item.role !== "string"))
      throw new FormatError(`Item ${position + 1} has neither a type nor a role.`);
    const turn = readItem(item);
    if (turn.role === "assistant") return void own.push(turn);
    settle();
    turns.push(turn);
  });
  settle();
  return turns;
}

/** A request's input is a list of items, or the user's text. */
export const toItems = (input: unknown): unknown[] =>
  input == null || Array.isArray(input)
    ? asList(input)
    : [isObject(input) ? input : { role: "user", content: input }];
