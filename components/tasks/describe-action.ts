import { BLIND_STATUSES, HELD_STATUSES, type LeadAction } from "@/lib/domain/workflow/states";
import type { DetailedTask } from "./detail";

export interface ActionWords {
  label: string;
  explanation: string;
  /** What is lost by it. An action that loses something is confirmed first. */
  loses?: string;
  done: string;
}

/** What a lead's action would do to this task as it stands. */
export function describeAction(action: LeadAction, { state, detail }: DetailedTask): ActionWords {
  const holder = detail.passes.find(({ status }) => HELD_STATUSES.includes(status));
  const drafting = holder && BLIND_STATUSES.includes(holder.status);
  const work = drafting ? "draft" : holder?.status === "rework" ? "rework" : "comparison";
  const interrupts = holder && `${holder.person.name} can no longer finish their ${work}.`;
  const leavesGold = state === "approved" ? "The task leaves the gold set." : undefined;
  const losses = [interrupts, leavesGold].filter(Boolean).join(" ") || undefined;

  switch (action) {
    case "release":
      return {
        label: "Take back",
        explanation: drafting
          ? "Take it from its holder and return it to the queue."
          : holder?.role === "auditor"
            ? "Close the audit with the result that it has."
            : `End the ${work} and send the task to adjudication.`,
        loses: interrupts,
        done: "Task taken back",
      };
    case "reassign":
      return {
        label: "Reassign",
        explanation: "Give the waiting work to a member of your choice.",
        loses: interrupts,
        done: "Task reassigned",
      };
    case "escalate":
      return {
        label: "Send to adjudication",
        explanation: "Have a lead rule on the answers, one by one.",
        loses: losses,
        done: "Sent to adjudication",
      };
    case "reopen":
      if (state === "flagged" || state === "archived") {
        return { label: "Restore", explanation: "Put it back where it was.", done: "Task restored" };
      }
      return {
        label: "Start again",
        explanation: "Return it to the annotators' queue.",
        loses: [
          "The work done so far stops counting, though it stays on record.",
          losses,
          detail.restartStrands &&
            "This team could not finish it again: that takes a member who has not seen its labels.",
        ]
          .filter(Boolean)
          .join(" "),
        done: "Task returned to the queue",
      };
    case "archive":
      return {
        label: "Archive",
        explanation: "Take it out of the queue and out of gold. You can restore it.",
        loses: losses,
        done: "Task archived",
      };
  }
}
