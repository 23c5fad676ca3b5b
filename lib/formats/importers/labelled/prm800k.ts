import { createHash } from "node:crypto";
import { z } from "zod";
import type { Cells } from "@/lib/domain/cells/cell";
import { labelPath } from "@/lib/domain/cells/path";
import type { Step } from "@/lib/domain/trajectory/schema";
import { FormatError } from "../../errors";
import { asList, asObject, isObject, type JsonObject, nonEmpty } from "../../json";
import type { Draft, Importer } from "../importer";
import { referenceOf } from "./answers";

const completionSchema = z.looseObject({
  text: z.string(),
  rating: z.literal([1, 0, -1], "A rating is 1, 0 or -1").nullish(),
});
const entrySchema = z.looseObject({
  completions: z.array(completionSchema).nullish(),
  human_completion: z.union([completionSchema, z.string()]).nullish(),
  chosen_completion: z.number().int().nullish(),
});
const recordSchema = z.looseObject({
  question: z.looseObject({ problem: z.string() }),
  label: z.looseObject({ steps: z.array(entrySchema) }),
});

export type PrmEntry = z.infer<typeof entrySchema>;
/** Which of an entry's completions is the step. Null for an entry that has none. */
export type Shown = number | "human" | null;

function choose(entry: PrmEntry, generated: unknown, position: number): Shown {
  const { completions, human_completion, chosen_completion } = entry;
  if (chosen_completion != null) {
    if (completions?.[chosen_completion]) return chosen_completion;
    throw new FormatError(`Step ${position + 1} has no completion ${chosen_completion} to choose.`);
  }
  if (human_completion != null) return "human";
  // Labelling stopped here. The solution's own step was rejected, and the others are alternatives to it.
  const own = completions?.findIndex(({ text }) => text === generated) ?? -1;
  return completions?.length ? Math.max(own, 0) : null;
}

/** A labeler wrote a step only as a right one, so it has no rating of its own. */
export function shownOf(entry: PrmEntry, shown: Shown): z.infer<typeof completionSchema> | undefined {
  if (shown !== "human") return shown === null ? undefined : entry.completions?.[shown];
  const human = entry.human_completion;
  if (typeof human === "string") return { text: human, rating: 1 };
  return human ? { ...human, rating: human.rating ?? 1 } : undefined;
}

/** The entry with other text in its shown completion. */
export function withText(entry: PrmEntry, shown: Shown, text: string): PrmEntry {
  const { completions, human_completion: human } = entry;
  if (shown === "human") return { ...entry, human_completion: isObject(human) ? { ...human, text } : text };
  return {
    ...entry,
    completions:
      completions?.map((each, index) => (index === shown ? { ...each, text } : each)) ?? completions,
  };
}

function parse(raw: JsonObject): Draft {
  const { question: asked, label, ...rest } = recordSchema.parse(raw);
  const { problem, ...question } = asked;
  const generated = asList(question.pre_generated_steps);
  const shownCompletions = label.steps.map((entry, position) => choose(entry, generated[position], position));

  const steps: Step[] = [];
  const labels: Cells = {};
  const entries = label.steps.map((entry, position) => {
    const shown = shownCompletions[position] ?? null;
    const completion = shownOf(entry, shown);
    if (!completion) return entry;
    if (completion.rating != null) labels[labelPath(steps.length)] = { value: completion.rating };
    // Text alone, so that a blind pass cannot tell a labeler's step from the model's.
    steps.push({ message: completion.text, actions: [] });
    return withText(entry, shown, "");
  });

  // Several labelers rate one solution, and each of their records is a run.
  const identity = JSON.stringify([rest.labeler, rest.timestamp, asked, steps]);
  return {
    trajectory: {
      id: `prm800k-${createHash("sha256").update(identity).digest("hex").slice(0, 16)}`,
      goal: { text: problem, reference: referenceOf(question.ground_truth_answer) },
      steps,
      metadata: { ...rest, question, label: { ...label, steps: entries }, shownCompletions },
    },
    labels: nonEmpty(labels),
  };
}

export const prm800k: Importer = {
  id: "prm800k",
  title: "PRM800K",
  record: {
    detect: (raw) => "problem" in asObject(raw.question) && "steps" in asObject(raw.label),
    parse,
  },
};
