import type { ImportSummary, ImportView } from "@/lib/contracts/imports";

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Whether the server is working on it, so that it is worth asking again. */
export const isBusy = ({ status }: ImportView): boolean =>
  ["previewing", "queued", "running", "undoing"].includes(status);

export const isPreview = ({ status }: ImportView): boolean =>
  status === "previewing" || status === "previewed";

function describeUndone({ added, kept }: ImportSummary): string[] {
  const stay = `Kept ${counted(kept, "run")} whose labeling had just begun.`;
  return [
    `Removed ${counted(added - kept, "run")}.`,
    kept > 0 ? stay : "The same files can be imported again.",
  ];
}

/** An import's result in sentences, the main one first. The page and the command say the same. */
export function describeImport({ status, summary }: ImportView): string[] {
  if (status === "undone") return describeUndone(summary);
  const { added, steps, duplicates, goalsFound, needsGoal, labelled, problems } = summary;
  const runs = added > 0 ? `${counted(added, "run")} with ${counted(steps, "step")}` : "no runs";
  return [
    status === "cancelled" ? `Cancelled after adding ${runs}.` : `Added ${runs}.`,
    duplicates > 0 && `The project had ${counted(duplicates, "run")} already.`,
    goalsFound > 0 && `Found the goal of ${counted(goalsFound, "waiting run")}.`,
    needsGoal > 0 && `${counted(needsGoal, "run")} came without a goal.`,
    labelled > 0 && `${counted(labelled, "run")} came with labels.`,
    problems > 0 && `${counted(problems, "problem")}.`,
  ].filter((sentence) => sentence !== false);
}
