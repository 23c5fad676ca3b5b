import type { SignalSummary, UploadReport } from "@/lib/contracts/predictions";
import type { RolloutReport } from "@/lib/contracts/rollouts";
import { count } from "@/lib/domain/wording";

// Words that the page and the command share.

export function describeUpload({ records, stored, failed, runs, replaced, missing }: UploadReport): string {
  return [
    `Kept ${stored.toLocaleString("en")} of ${count(records, "record")}, for ${count(runs, "run")}.`,
    replaced > 0 && `It already had ${count(replaced, "run")} of those.`,
    failed > 0 && `The judge failed in ${count(failed, "record")}.`,
    missing > 0 && `It has no record for ${count(missing, "run")} of the project.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeRollouts({ rollouts, steps, runs, replaced, imagesLeftOut }: RolloutReport): string {
  return [
    `Kept ${count(rollouts, "rollout")}, from ${count(steps, "step")} of ${count(runs, "run")}.`,
    replaced > 0 && `They replace the earlier rollouts of ${count(replaced, "step")}.`,
    imagesLeftOut > 0 && `Left out ${count(imagesLeftOut, "image")}, as uploaded branches keep only text.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export const contentsOf = ({ kind, hasLabels, hasScores, hasEntropy, samples }: SignalSummary): string[] =>
  [
    kind === "replay" && "rollouts",
    hasLabels && "labels",
    hasScores && "scores",
    hasEntropy && "entropy",
    samples > 0 && `${samples} samples`,
  ].filter((part) => part !== false);

/** A file's name less its ending, as the name of its signal. */
export const nameFromFile = (file: string): string =>
  file.replace(/\.(jsonl?|ndjson|txt|[ct]sv)$/i, "").slice(0, 100);
