import type { ImportSummary, ImportView } from "@/lib/contracts/imports";

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const isFinished = ({ status }: ImportView): boolean => status === "done" || status === "failed";

/** An import's result in sentences, the main one first. The page and the command say the same. */
export function describeImport(summary: ImportSummary): string[] {
  const { added, steps, duplicates, goalsFound, needsGoal, problems } = summary;
  return [
    added > 0 ? `Added ${counted(added, "run")} with ${counted(steps, "step")}.` : "Added no runs.",
    duplicates > 0 && `The project had ${counted(duplicates, "run")} already.`,
    goalsFound > 0 && `Found the goal of ${counted(goalsFound, "waiting run")}.`,
    needsGoal > 0 && `${counted(needsGoal, "run")} came without a goal.`,
    problems > 0 && `${counted(problems, "problem")}.`,
  ].filter((sentence) => sentence !== false);
}
