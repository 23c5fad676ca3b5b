import type { Action } from "@/lib/domain/trajectory/schema";
import type { Turn } from "../../chat/conversation";
import { readContent } from "../../chat/openai-message";
import {
  asId,
  asList,
  asNumber,
  asObject,
  asText,
  type JsonObject,
  joinText,
  show,
  unwrapJson,
} from "../../json";
import { addAction, asImage, type Log } from "./openhands-events";
import { kept, said } from "./shared";

export const isSdkEvent = ({ kind, source }: JsonObject): boolean =>
  typeof kind === "string" &&
  typeof source === "string" &&
  /(Event|Observation|Condensation\w{0,10})$/.test(kind);

/** Bookkeeping that neither the agent nor the user said. */
const SILENT = /^(ConversationStateUpdate|Token|LLMCompletionLog|StreamingDelta|Pause)Event$/;

function readParts(...contents: unknown[]): Pick<Turn, "text" | "images"> {
  const parts = contents.flat().flatMap((part) => {
    const { image_urls, text } = asObject(part);
    return Array.isArray(image_urls)
      ? image_urls.map((image_url: unknown) => ({ image_url }))
      : [text ?? part];
  });
  const { text, images } = readContent(parts);
  return { text, images };
}

function reasoningOf({
  reasoning_content,
  thinking_blocks,
  responses_reasoning_item,
}: JsonObject): string | undefined {
  const { summary, content } = asObject(responses_reasoning_item);
  return (
    asText(reasoning_content) ??
    readContent(thinking_blocks).reasoning ??
    asText(readParts(summary, content).text)
  );
}

function readAction(event: JsonObject): Action {
  const call = asObject(event.tool_call);
  const given = unwrapJson(call.arguments ?? asObject(call.function).arguments);
  return { type: asText(event.tool_name) ?? "unknown", args: given ?? kept(asObject(event.action), "kind") };
}

function readResult({ observation, extended_content, error, rejection_reason }: JsonObject): Turn {
  const { content, output, error: failure, is_error, ...facts } = asObject(observation);
  const refusal = rejection_reason === undefined ? undefined : `Rejected: ${show(rejection_reason)}`;
  const problem = joinText([asText(failure), show(error), refusal]);
  const failed = Boolean(problem || failure || is_error) || (asNumber(facts.exit_code) ?? 0) > 0;
  const others = kept(facts, "kind", "screenshot_data", "old_content", "new_content");
  return {
    role: "tool",
    ...readParts(content ?? output ?? show(others), extended_content, problem),
    error: failed || undefined,
    extra: others,
  };
}

/** The events of the OpenHands SDK, each named by its `kind`. */
export function readSdkEvents(events: JsonObject[]): Log {
  const log: Log = { turns: [], pages: new Map() };
  const open = new Map<string, Turn>();
  const actions = new Map<string | undefined, Action>();
  for (const event of events) {
    const kind = show(event.kind).split(".").at(-1) ?? "";
    const { id, timestamp, security_risk, summary, critic_result } = event;
    const extra = kept({ id, timestamp, security_risk, summary, critic_result });
    const callId = asId(event.tool_call_id);
    if (kind === "SystemPromptEvent") {
      log.turns.push({ role: "system", ...readParts(event.system_prompt, event.dynamic_context) });
      log.tools = asList(event.tools);
    } else if (kind === "MessageEvent") {
      const message = asObject(event.llm_message);
      const role = event.source === "agent" ? "assistant" : event.source === "user" ? "user" : "system";
      log.turns.push({ role, ...readParts(message.content), reasoning: reasoningOf(message), extra });
      const added = readParts(event.extended_content).text;
      if (added) log.turns.push(said("system", added, "Added context"));
      open.clear();
    } else if (kind === "ActionEvent") {
      const action = readAction(event);
      actions.set(callId, action);
      const turn = {
        ...readParts(event.thought),
        reasoning: reasoningOf(event),
        calls: [{ id: callId, action }],
        extra,
      };
      addAction(log, open, asId(event.llm_response_id), { role: "assistant", ...turn });
    } else if (/^(ObservationEvent|AgentErrorEvent|UserRejectObservation)$/.test(kind)) {
      const result = { ...readResult(event), name: asText(event.tool_name), callId };
      const [cause, screenshot] = [actions.get(callId), asText(asObject(event.observation).screenshot_data)];
      if (screenshot && cause) log.pages.set(cause, { screenshot: asImage(screenshot) });
      else if (screenshot) result.images.push(asImage(screenshot));
      log.turns.push(result);
    } else if (!SILENT.test(kind)) {
      const text = summary ?? event.detail ?? kept(event, "kind", "id", "timestamp", "source");
      log.turns.push(said("system", show(text), kind || undefined));
    }
  }
  return log;
}
