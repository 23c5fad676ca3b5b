import type { ImportSummary, ImportView } from "@/lib/contracts/imports";
import { count } from "@/lib/domain/wording";

/** Whether the server is working on it, so that it is worth asking again. */
export const isBusy = ({ status }: ImportView): boolean =>
  ["previewing", "queued", "running", "undoing"].includes(status);

export const isPreview = ({ status }: ImportView): boolean =>
  status === "previewing" || status === "previewed";

function describeUndone({ added, kept }: ImportSummary): string[] {
  const stay = `Kept ${count(kept, "run")} whose labeling had just begun.`;
  return [
    `Removed ${count(added - kept, "run")}.`,
    kept > 0 ? stay : "The same files can be imported again.",
  ];
}

/** An import's result in sentences, the main one first. The page and the command say the same. */
export function describeImport({ status, summary }: ImportView): string[] {
  if (status === "undone") return describeUndone(summary);
  const { added, steps, duplicates, goalsFound, needsGoal, labelled, problems } = summary;
  const runs = added > 0 ? `${count(added, "run")} with ${count(steps, "step")}` : "no runs";
  return [
    status === "cancelled" ? `Cancelled after adding ${runs}.` : `Added ${runs}.`,
    duplicates > 0 && `The project had ${count(duplicates, "run")} already.`,
    goalsFound > 0 && `Found the goal of ${count(goalsFound, "waiting run")}.`,
    needsGoal > 0 && `${count(needsGoal, "run")} came without a goal.`,
    labelled > 0 && `${count(labelled, "run")} came with labels.`,
    problems > 0 && `${count(problems, "problem")}.`,
  ].filter((sentence) => sentence !== false);
}
