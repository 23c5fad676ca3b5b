import { z } from "zod";
import type { Cells } from "@/lib/domain/cells/cell";
import { labelPath } from "@/lib/domain/cells/path";
import { agentOf } from "@/lib/domain/trajectory/agents";
import type { Message } from "@/lib/domain/trajectory/schema";
import { toConversation, type Turn } from "../../chat/conversation";
import { readContent } from "../../chat/openai-message";
import { FormatError } from "../../errors";
import { asId, asText, isObject, type JsonObject, joinText, nonEmpty, show } from "../../json";
import type { Draft, Importer } from "../importer";
import { asIndex, referenceOf, resultCells } from "./answers";
import { outline, stepAt } from "./outline";

const entrySchema = z.looseObject({ role: z.string().nullish(), name: z.string().nullish() });
const recordSchema = z.looseObject({ question: z.string(), history: z.array(entrySchema) });

const CONTEXT_ROLES = new Map<unknown, Turn["role"]>([
  ["human", "user"],
  ["user", "user"],
  ["system", "system"],
  ["tool", "tool"],
]);

function toTurn({ role, name, content }: z.infer<typeof entrySchema>, position: number): Turn {
  const said = readContent(content);
  // In a group chat the other agents' messages have the role "user", and a name.
  const context = name && role !== "human" ? undefined : CONTEXT_ROLES.get(role);
  if (context) return { ...said, role: context, text: joinText([said.reasoning, said.text]) ?? "" };
  const speaker = name || role;
  if (!speaker) throw new FormatError(`Entry ${position + 1} of the history has no name and no role.`);
  return { ...said, role: "assistant", name: speaker };
}

/** Each agent's instructions, where they are given by its name. */
function readPrompts(prompts: unknown): Message[] {
  const entries = Object.entries(isObject(prompts) ? prompts : {});
  const messages = entries.flatMap(([name, text]): Message[] =>
    typeof text === "string" ? [{ role: "system", name, text }] : [],
  );
  return messages.length === entries.length ? messages : [];
}

const letters = (name: unknown): string =>
  show(name)
    .toLowerCase()
    .replace(/[\s_-]/g, "");

function readMistake(raw: JsonObject, step: number | undefined, speaker = ""): [Cells, string?] {
  if (raw.mistake_step == null) return [{}];
  if (step === undefined)
    return [{}, "The mistake_step is no agent's step; the mistake is kept in metadata."];
  const cells = { [labelPath(step)]: { value: -1, note: asText(raw.mistake_reason) } };
  if (!raw.mistake_agent || letters(agentOf(show(raw.mistake_agent))) === letters(agentOf(speaker)))
    return [cells];
  return [cells, "The mistake_agent is not the speaker of the mistake_step; it is kept in metadata."];
}

function parse(raw: JsonObject): Draft {
  const { question, history, ...metadata } = recordSchema.parse(raw);
  const prompts = readPrompts(raw.system_prompt);
  const turns = history.map(toTurn);
  // An opening entry that is the question would only repeat the goal.
  const repeats =
    turns[0]?.role === "user" && turns[0].text.trim() === question.trim() && !turns[0].images[0];
  const { places: placed, ...run } = toConversation([
    ...prompts.map((prompt) => ({ ...prompt, images: [] })),
    ...turns.slice(repeats ? 1 : 0),
  ]);
  const places = [...(repeats ? [undefined] : []), ...placed.slice(prompts.length)];

  const position = asIndex(raw.mistake_step) ?? -1;
  const [mistake, warning] = readMistake(raw, stepAt(places[position]), turns[position]?.name);
  metadata.historyOutline = outline(raw.history, places, run);
  if (prompts.length > 0) Object.assign(metadata, { system_prompt: undefined, promptCount: prompts.length });

  const { context, steps, closing } = run;
  return {
    trajectory: {
      goal: { text: question, reference: referenceOf(raw.ground_truth ?? raw.groundtruth) },
      context,
      steps,
      closing,
      metadata,
    },
    // The two halves of the set share their questions.
    idHint: asId(raw.question_ID),
    labels: nonEmpty({ ...mistake, ...resultCells(raw.is_correct ?? raw.is_corrected) }),
    warnings: warning ? [warning] : [],
  };
}

export const whoAndWhen: Importer = {
  id: "who-and-when",
  title: "Who&When",
  record: {
    detect: (raw) => "history" in raw && ("mistake_step" in raw || "question_ID" in raw),
    parse,
  },
};
