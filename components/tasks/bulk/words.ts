import type { ApiOutput } from "@/lib/client/api";
import type { BulkAction } from "@/lib/contracts/task-list";
import { count } from "@/lib/domain/wording";
import { PRIORITY_HINT } from "../priority-input";

export const BULK_WORDS: Record<BulkAction, { label: string; explanation: string; done: string }> = {
  prioritise: { label: "Set priority", explanation: PRIORITY_HINT, done: "Priority set on" },
  release: {
    label: "Take back",
    explanation:
      "Take each task from its holder. A draft returns to its queue; a rework or comparison goes to adjudication.",
    done: "Took back",
  },
  reassign: {
    label: "Reassign",
    explanation: "Give the waiting work to one member. Tasks that they may not take are left as they are.",
    done: "Reassigned",
  },
  escalate: {
    label: "Send to adjudication",
    explanation: "Have a lead rule on the answers of reviewed or approved work.",
    done: "Sent to adjudication:",
  },
  reopen: {
    label: "Restore or start again",
    explanation: "Flagged and archived tasks go back to where they were. Any other starts again.",
    done: "Reopened",
  },
  archive: {
    label: "Archive",
    explanation: "Take the tasks out of the queue and out of gold. You can restore them.",
    done: "Archived",
  },
};

export function describeLosses(
  losses: ApiOutput<"POST /projects/{slug}/tasks/bulk/preview">["losses"],
): string[] {
  const { gold, restarts, drafts, checks } = losses;
  return [
    gold > 0 && `${count(gold, "task")} will leave the gold set.`,
    restarts > 0 &&
      `The work done on ${count(restarts, "task")} will stop counting, though it stays on record.`,
    drafts > 0 && `${count(drafts, "draft")} can no longer be finished.`,
    checks > 0 && `Rework or comparison will be cut short on ${count(checks, "task")}.`,
  ].filter((line) => line !== false);
}
