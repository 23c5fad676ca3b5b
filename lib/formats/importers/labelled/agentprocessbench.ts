import { z } from "zod";
import type { Cells } from "@/lib/domain/cells/cell";
import { toConversation } from "../../chat/conversation";
import { readMessages } from "../../chat/openai-message";
import { clip } from "../../errors";
import { asId, asList, asObject, isObject, type JsonObject, nonEmpty, show } from "../../json";
import type { Draft, Importer } from "../importer";

const label = z.literal([1, 0, -1, "1", "+1", "0", "-1"], "A label is 1, 0 or -1").nullish();
const recordSchema = z.looseObject({
  question: z.string(),
  step_labels: z.record(z.string(), label).nullish(),
  final_label: label,
});

/** `{"target": ["Paris", "City of Light"]}` reads as its answers, one a line. */
function readable(truth: unknown): string {
  const values = isObject(truth) ? Object.values(truth) : [];
  const answer = values.length === 1 ? values[0] : truth;
  if (Array.isArray(answer) && answer.every((item) => typeof item !== "object")) return answer.join("\n");
  return typeof answer === "object" && answer !== null ? JSON.stringify(truth, null, 2) : show(answer);
}

/** A message less the text that the trajectory holds at `place`, so that it can be put together again. */
function outline(raw: unknown, place: string | undefined): JsonObject {
  const message = { ...asObject(raw) };
  // Text beside a tool call is merged with any separate reasoning, and could not be told from it again.
  if (typeof message.content === "string" && !message.reasoning_content && !message.reasoning) {
    message.content = undefined;
  }
  return { place, message };
}

function parse(raw: JsonObject): Draft {
  const { question, step_labels, final_label, messages, tools, ...metadata } = recordSchema.parse(raw);
  const { places, context, steps, closing, warnings } = toConversation(readMessages(messages));

  const labels: Cells = {};
  const stray: [string, unknown][] = [];
  for (const [position, value] of Object.entries(step_labels ?? {})) {
    if (value == null) continue;
    const place = places[Number(position)] ?? "";
    if (/^steps\.\d+$/.test(place)) labels[`${place}.label`] = { value: Number(value) };
    else {
      stray.push([position, value]);
      warnings.push(
        `The label for message ${clip(position)} is on no assistant message; it is kept in metadata.`,
      );
    }
  }
  if (final_label != null) labels["run.result"] = { value: Number(final_label) };
  if (stray.length > 0) metadata.strayLabels = Object.fromEntries(stray);
  if (tools !== undefined && !Array.isArray(tools)) metadata.tools = tools;
  metadata.messageOutline = asList(messages).map((message, position) => outline(message, places[position]));

  const [source, query, sample] = [raw.data_source, raw.query_index, raw.sample_index].map(asId);
  const goalId = source && query && `${source}:${query}`;
  return {
    trajectory: {
      id: goalId && sample && `${goalId}:${sample}`,
      goal: { id: goalId, text: question, reference: readable(raw.ground_truth) || undefined },
      context,
      tools: Array.isArray(tools) ? tools : undefined,
      steps,
      closing,
      metadata,
    },
    idHint: goalId,
    labels: nonEmpty(labels),
    warnings,
  };
}

export const agentProcessBench: Importer = {
  id: "agentprocessbench",
  title: "AgentProcessBench",
  refines: "openai-chat",
  record: {
    detect: (raw) => "messages" in raw && "question" in raw && ("step_labels" in raw || "query_index" in raw),
    parse,
  },
};
