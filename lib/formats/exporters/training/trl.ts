import { labelPath } from "@/lib/domain/cells/path";
import type { Context, Exporter, GoldRun } from "../exporter";
import { labelsOf } from "./gold";
import { jsonLines } from "./json-lines";
import { promptText, stepText } from "./render";

function recordOf(run: GoldRun, { zero }: Context): object | undefined {
  if (!zero) throw new Error("Stepwise supervision needs to be told what a label of 0 becomes.");
  const { trajectory } = run;
  const given = labelsOf(run);
  const disputed = new Set(run.provenance.contested);
  const completions: string[] = [];
  const labels: boolean[] = [];
  const contested: boolean[] = [];

  // A trainer scores the end of each completion, so an unlabelled step leads into the next and is not scored.
  let unscored: string[] = [];
  for (const [index, step] of trajectory.steps.entries()) {
    const label = given[index];
    if (label === 0 && zero === "stop") break;
    unscored.push(stepText(step));
    if (label === null) continue;
    completions.push(unscored.join("\n\n"));
    labels.push(label === 1 || (label === 0 && zero === "true"));
    contested.push(disputed.has(labelPath(index)));
    unscored = [];
  }
  if (labels.length === 0) return undefined;
  return { id: trajectory.id, prompt: promptText(trajectory), completions, labels, contested };
}

export const trl: Exporter = {
  id: "trl",
  title: "TRL stepwise supervision",
  description: "A prompt, its steps as text, and true or false for each, to train a process reward model.",
  needsZero: true,
  needs: "labels",
  ...jsonLines(recordOf),
};
