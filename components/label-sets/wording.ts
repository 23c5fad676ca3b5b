import type { Blocked, Misfits } from "@/lib/contracts/signals";

export const REASONS: Record<keyof Blocked, [name: string, explanation: string]> = {
  gold: ["Gold already", "Gold from your team or another set is never replaced."],
  held: ["Being labelled", "Someone holds the task now."],
  worked: ["Worked on", "The task has a draft or a submission, or waits for a ruling."],
  needsGoal: ["No goal", "Supply it under Goals, then adopt again."],
  parked: ["Flagged or archived", "Restore the task to bring it back."],
  reopened: ["Started again", "A lead returned the adopted task to the queue."],
  unfit: ["No label fits", "The rubric asks for none of the run's labels."],
};

export const CAUSES: Record<Misfits[number]["cause"], string> = {
  unknown: "The rubric does not ask this.",
  value: "The rubric does not allow the value.",
};
