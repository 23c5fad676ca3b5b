import type { Call, Turn } from "../../chat/conversation";
import { readContent } from "../../chat/openai-message";
import { FormatError } from "../../errors";
import {
  asId,
  asList,
  asNumber,
  asObject,
  asText,
  type JsonObject,
  joinText,
  nonEmpty,
  show,
  unwrapJson,
} from "../../json";
import { kept, said } from "./shared";
import { readTerminusReply } from "./terminus";

/** Harbor's stand-in for the text of a turn that had none. */
const NO_TEXT = /^(\[tool call\]|\(tool use\))$/;
const COPIED = "The next step is copied from an earlier part of this run.";

function readParts(content: unknown): Pick<Turn, "text" | "images"> {
  const withPath = (part: unknown): unknown => {
    const { type, source } = asObject(part);
    const image = asText(asObject(source).path);
    return type === "image" && image ? { type, image } : part;
  };
  const { text, images, reasoning } = readContent(Array.isArray(content) ? content.map(withPath) : content);
  return { text: joinText([reasoning, text]) ?? "", images };
}

function readResult({ content, subagent_trajectory_ref, extra }: JsonObject): Turn {
  const { text, images } = readParts(content);
  const subagents = asList(subagent_trajectory_ref).map((reference) => {
    const { trajectory_id, trajectory_path, session_id, extra } = asObject(reference);
    return `Subagent: ${show(asObject(extra).summary ?? trajectory_id ?? trajectory_path ?? session_id)}`;
  });
  const error = asObject(extra).is_error === true || undefined;
  return { role: "tool", text: joinText([text, subagents.join("\n")]) ?? "", images, error };
}

function readCall(raw: unknown): Call {
  const { tool_call_id, function_name, arguments: args } = asObject(raw);
  const type = asText(function_name);
  return {
    id: asId(tool_call_id),
    action: type ? { type, args: unwrapJson(args) } : { type: "unknown", raw: show(raw) },
  };
}

/** Results that name no call answer the calls in order. Where they are fewer, they follow the whole batch. */
function answer(calls: Call[], results: JsonObject[]): Turn[] {
  calls.forEach((call, index) => (call.id ??= `#${index}`));
  const named = new Set(results.map(({ source_call_id }) => asId(source_call_id)));
  const unnamed = results.filter(({ source_call_id }) => asId(source_call_id) === undefined).length;
  const waiting = calls
    .filter(({ id }) => !named.has(id))
    .slice(-unnamed)
    .reverse();
  return results.map((result) => ({
    ...readResult(result),
    name: "Observation",
    callId: asId(result.source_call_id) ?? waiting.pop()?.id ?? "",
  }));
}

/** One entry of `steps`: what was said, then what was observed. */
export function readEntry(raw: unknown, position: number): Turn[] {
  const { source, message, reasoning_content, tool_calls, observation, metrics, ...rest } = asObject(raw);
  if (typeof source !== "string") throw new FormatError(`Entry ${position + 1} of steps has no source.`);
  const { text, images } = readParts(message);
  const results = asList(asObject(observation).results).map(asObject);
  const { logprobs, ...usage } = asObject(metrics);
  const given = asList(tool_calls);
  const extra = kept({
    ...rest,
    // The prompt's tokens spell the whole history again at every step.
    metrics: kept(usage, "prompt_token_ids"),
    results: results.flatMap((result) => kept(result, "content", "source_call_id") ?? []),
    callFields: given.flatMap(
      (call) => kept(asObject(call), "tool_call_id", "function_name", "arguments") ?? [],
    ),
  });

  if (source !== "agent" && source !== "assistant") {
    const role = source === "user" ? "user" : "system";
    const observed = results.map((result): Turn => ({
      ...readResult(result),
      role: "system",
      name: "Observation",
    }));
    const name = source === role ? undefined : source;
    const words = joinText([show(reasoning_content), text, show(nonEmpty(given))]) ?? "";
    return [{ role, name, text: words, images, extra: extra && kept(extra, "step_id") }, ...observed];
  }
  const reply = given.length === 0 ? readTerminusReply(text) : undefined;
  const calls = reply?.calls ?? given.map(readCall);
  const turn: Turn = {
    role: "assistant",
    text: reply || (calls.length > 0 && NO_TEXT.test(text)) ? "" : text,
    images,
    reasoning: joinText([show(reasoning_content), reply?.thoughts]),
    calls,
    logprobs: nonEmpty(asList(logprobs).flatMap((value) => asNumber(value) ?? [])),
    extra,
  };
  return [
    ...(rest.is_copied_context === true ? [said("system", COPIED, "Note")] : []),
    turn,
    ...answer(calls, results),
  ];
}
