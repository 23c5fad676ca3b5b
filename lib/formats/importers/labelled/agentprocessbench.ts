import { z } from "zod";
import type { Cells } from "@/lib/domain/cells/cell";
import { labelPath } from "@/lib/domain/cells/path";
import { toConversation } from "../../chat/conversation";
import { readMessages } from "../../chat/openai-message";
import { clip } from "../../errors";
import { asId, type JsonObject, nonEmpty } from "../../json";
import type { Draft, Importer } from "../importer";
import { referenceOf } from "./answers";
import { outline, stepAt } from "./outline";

const label = z.literal([1, 0, -1, "1", "+1", "0", "-1"], "A label is 1, 0 or -1").nullish();
const recordSchema = z.looseObject({
  question: z.string(),
  step_labels: z.preprocess(
    (labels) => (Array.isArray(labels) ? { ...labels } : labels),
    z.record(z.string(), label).nullish(),
  ),
  final_label: label,
});

function parse(raw: JsonObject): Draft {
  const { question, step_labels, final_label, messages, tools, ...metadata } = recordSchema.parse(raw);
  const { places, context, steps, closing, warnings } = toConversation(readMessages(messages));

  const labels: Cells = {};
  const stray: [string, unknown][] = [];
  for (const [position, value] of Object.entries(step_labels ?? {})) {
    if (value == null) continue;
    const step = stepAt(places[Number(position)]);
    if (step !== undefined) labels[labelPath(step)] = { value: Number(value) };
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
  metadata.messageOutline = outline(messages, places, { context, steps, closing });

  const [source, query, sample] = [raw.data_source, raw.query_index, raw.sample_index].map(asId);
  const goalId = source && query && `${source}:${query}`;
  return {
    trajectory: {
      id: goalId && sample && `${goalId}:${sample}`,
      goal: { id: goalId, text: question, reference: referenceOf(raw.ground_truth) },
      context,
      tools: Array.isArray(tools) ? tools : undefined,
      steps,
      closing,
      metadata,
    },
    idHint: goalId ?? asId(raw.record_id),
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
