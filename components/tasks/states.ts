import type { BadgeTone } from "@/components/ui/badge";
import type { Workflow } from "@/lib/domain/project/roles";
import { type AuditState, TASK_STATES, type TaskState } from "@/lib/domain/workflow/states";

interface Look {
  label: string;
  tone: BadgeTone;
}

export const STATES: Record<TaskState, Look & { meaning: string }> = {
  needs_goal: {
    label: "Needs a goal",
    tone: "warn",
    meaning: "Out of the queue until a lead supplies its goal.",
  },
  queued: { label: "Queued", tone: "plain", meaning: "Waiting for an annotator." },
  annotating: { label: "Annotating", tone: "neutral", meaning: "An annotator is labeling it." },
  awaiting_review: {
    label: "Awaiting review",
    tone: "plain",
    meaning: "Labelled, and waiting for a reviewer.",
  },
  reviewing: { label: "Reviewing", tone: "neutral", meaning: "A reviewer is labeling it blind." },
  comparing: {
    label: "Comparing",
    tone: "neutral",
    meaning: "The reviewer is comparing the two sets of answers.",
  },
  rework: {
    label: "Rework",
    tone: "accent",
    meaning: "The annotator is going through the disputed answers.",
  },
  adjudication: { label: "Adjudication", tone: "warn", meaning: "Waiting for a lead to rule on it." },
  approved: { label: "Approved", tone: "good", meaning: "Part of the gold set." },
  flagged: {
    label: "Flagged",
    tone: "bad",
    meaning: "Reported as broken, and out of the queue until a lead acts.",
  },
  archived: { label: "Archived", tone: "plain", meaning: "Out of the queue and out of gold." },
};

export const AUDITS: Record<AuditState, Look> = {
  waiting: { label: "Audit waiting", tone: "plain" },
  auditing: { label: "In audit", tone: "neutral" },
  agree: { label: "Audit agreed", tone: "good" },
  disagree: { label: "Audit disagreed", tone: "bad" },
};

const REVIEW_STATES: TaskState[] = ["awaiting_review", "reviewing", "comparing", "rework"];

/** A lead can send gold to adjudication in any workflow. */
export function statesOf(workflow: Workflow): TaskState[] {
  return TASK_STATES.filter((state) => workflow === "review" || !REVIEW_STATES.includes(state));
}

export function asState(value: unknown): TaskState | undefined {
  return TASK_STATES.find((state) => state === value);
}
