import { type PrmEntry, type Shown, shownOf, withText } from "../../importers/labelled/prm800k";
import { asList, type JsonObject } from "../../json";
import type { Exporter, GoldRun } from "../exporter";
import { contestedField, labelsOf, resultOf } from "./gold";
import { jsonLines } from "./json-lines";
import { promptText, stepText } from "./render";

type Rating = 1 | 0 | -1 | null;

interface PrmRecord extends JsonObject {
  question: JsonObject;
  label: JsonObject & { steps: PrmEntry[] };
}

function finishReason(run: GoldRun, whole: boolean): string {
  const labels = labelsOf(run);
  if (labels.includes(-1)) return "found_error";
  return whole && !labels.includes(null) && (resultOf(run) ?? 1) === 1 ? "solution" : "give_up";
}

function rerate(entry: PrmEntry, shown: Shown, rating: Rating): PrmEntry {
  const completion = shownOf(entry, shown);
  if (!completion || shown === null) return entry;
  const completions = [...(entry.completions ?? [])];
  // Readers take any human_completion as right, so one that is not joins the rated completions.
  const index = shown === "human" ? completions.length : shown;
  completions[index] = { ...completion, rating };
  return {
    ...entry,
    completions,
    chosen_completion: index,
    ...(shown === "human" && { human_completion: null }),
  };
}

function original(run: GoldRun): PrmRecord {
  const { goal, steps, metadata } = run.trajectory;
  const { shownCompletions, ...record } = metadata as PrmRecord & { shownCompletions: Shown[] };
  const labels = labelsOf(run) as Rating[];
  let step = 0;
  let changed = false;
  const entries = record.label.steps.map((outlined, position) => {
    const shown = shownCompletions[position] ?? null;
    if (shown === null) return outlined;
    const entry = withText(outlined, shown, steps[step]?.message ?? "");
    const rating = labels[step++] ?? null;
    if (rating === (shownOf(entry, shown)?.rating ?? null)) return entry;
    changed = true;
    return rerate(entry, shown, rating);
  });

  const whole = asList(record.question.pre_generated_steps).length <= steps.length;
  return {
    ...record,
    question: { problem: goal.text, ...record.question },
    label: {
      ...record.label,
      steps: entries,
      ...(changed ? { finish_reason: finishReason(run, whole) } : {}),
    },
  };
}

function rendered(run: GoldRun): PrmRecord {
  const { trajectory, provenance } = run;
  const texts = trajectory.steps.map(stepText);
  const labels = labelsOf(run) as Rating[];
  const labelled = texts.slice(0, labels.findLastIndex((label) => label !== null) + 1);
  return {
    labeler: provenance.annotator ?? null,
    timestamp: provenance.approvedAt,
    generation: null,
    is_quality_control_question: false,
    is_initial_screening_question: false,
    question: {
      problem: promptText(trajectory),
      ground_truth_solution: null,
      ground_truth_answer: trajectory.goal.reference ?? null,
      pre_generated_steps: texts,
      pre_generated_answer: null,
      pre_generated_verifier_score: null,
      run_id: trajectory.id,
    },
    label: {
      steps: labelled.map((text, step) => ({
        completions: [{ text, rating: labels[step], flagged: null }],
        human_completion: null,
        chosen_completion: 0,
      })),
      total_time: null,
      finish_reason: finishReason(run, true),
    },
  };
}

function recordOf(run: GoldRun): object {
  const record = (run.importedAs === "prm800k" ? original : rendered)(run);
  // Inside `label`, since TRL's converter removes the top-level columns by name.
  return { ...record, label: { ...record.label, ...contestedField(run) } };
}

export const prm800k: Exporter = {
  id: "prm800k",
  title: "PRM800K",
  description: "Steps as text, each with a rating of 1, 0 or -1.",
  needs: "labels",
  ...jsonLines(recordOf),
};
