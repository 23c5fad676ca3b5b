import type { Action } from "@/lib/domain/trajectory/schema";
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
import { readContent } from "./content";
import { type Call, toResult, type Turn } from "./conversation";

type Output = Pick<Turn, "text" | "images" | "error">;

/** Reads one part of an output: a shell's streams, an interpreter's log or picture, or ordinary content. */
function toPart(part: unknown): unknown {
  const { type, logs, url, stdout, stderr, outcome } = asObject(part);
  if (type === "logs") return logs;
  if (type === "image" && asText(url)) return { image_url: url };
  if (!isObject(outcome)) return part;
  return joinText([show(stdout), show(stderr), outcome.exit_code === 0 ? undefined : show(outcome)]);
}

function readOutput(output: unknown, failed: boolean): Output {
  const { text, images } = readContent(Array.isArray(output) ? output.map(toPart) : output);
  return { text, images, error: failed || undefined };
}

/** A tool that the server runs holds its result in the call itself. */
function ownResult({ type, output, outputs, results, result, error, status }: JsonObject): Action["result"] {
  const picture = type === "image_generation_call" ? asText(result) : undefined;
  if (picture) return { images: [`data:image/png;base64,${picture}`] };
  const given = error ?? output ?? outputs ?? results ?? result;
  return given == null ? undefined : toResult(readOutput(given, Boolean(error) || status === "failed"));
}

/** The actions of a `…_call` item, and its fields that have no place in them. */
export function readCallItem(item: JsonObject): { calls: Call[]; rest: JsonObject } {
  const { type, call_id, name, arguments: text, input, action, actions, operation, ...others } = item;
  const { output, outputs, results, result, error, code, queries, revised_prompt, ...rest } = others;
  const tool = asText(name) ?? show(type).replace(/_call$/, "");
  const given = text ?? input ?? action ?? operation ?? code ?? queries ?? revised_prompt;
  const batch = nonEmpty(asList(actions)) ?? [given];
  const calls = batch.map((each, index): Call => {
    const action: Action = { type: tool, raw: show(each) || undefined, args: unwrapJson(each) };
    // A batch of actions has one output, which shows the screen after the last.
    if (index < batch.length - 1) return { action };
    return { id: asId(call_id ?? item.id), action: { ...action, result: ownResult(item) } };
  });
  return { calls, rest };
}

export function readOutputItem({ type, call_id, output, ...rest }: JsonObject): Turn {
  const { id, status, ...others } = rest;
  const unplaced = Object.entries(others).filter(([, value]) => !Array.isArray(value) || value.length > 0);
  return {
    role: "tool",
    callId: asId(call_id ?? id),
    ...readOutput(output, status === "failed"),
    extra: nonEmpty(Object.fromEntries(unplaced)),
  };
}
