import type { InboxItem } from "@/lib/contracts/task-list";

export type InboxKind = InboxItem["kind"];

/** In the order shown. */
export const KINDS: { kind: InboxKind; title: string; description: string }[] = [
  {
    kind: "adjudication",
    title: "To adjudicate",
    description: "A lead rules on these before they become gold.",
  },
  {
    kind: "flagged",
    title: "Flagged",
    description: "Reported as broken. Restore the ones that can be labelled, and archive the rest.",
  },
  {
    kind: "needs_goal",
    title: "Missing a goal",
    description:
      "Their files did not say what the agent was asked to do. Supply it, and they join the queue.",
  },
  {
    kind: "subgoals",
    title: "Challenged subgoal lists",
    description: "Someone found fault with the list. A new one starts the goal's unapproved tasks again.",
  },
  { kind: "stuck", title: "Stuck", description: "No member is eligible to take the next step." },
];
