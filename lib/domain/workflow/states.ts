export const TASK_STATES = [
  "needs_goal",
  "queued",
  "annotating",
  "awaiting_review",
  "reviewing",
  "comparing",
  "rework",
  "adjudication",
  "approved",
  "flagged",
  "archived",
] as const;
export type TaskState = (typeof TASK_STATES)[number];

/** An audit runs beside the state `approved`: the task stays gold while it waits. */
export const AUDIT_STATES = ["waiting", "auditing", "agree", "disagree"] as const;
export type AuditState = (typeof AUDIT_STATES)[number];

export const PASS_STATUSES = [
  /** Held briefly, so that it can be fetched ahead. */
  "reserved",
  /** A blind draft under a lease. */
  "open",
  /** Locked, with nothing asked of its owner. */
  "submitted",
  "rework",
  /** Its owner owes a verdict. */
  "comparing",
  /** A reservation that was never started. */
  "lapsed",
  /** The lease ran out. Its owner can carry on for as long as nobody else has taken the task. */
  "expired",
  "skipped",
  /** Taken back by a lead, a flag or the owner's leaving. */
  "released",
  /** Its task was reopened. */
  "superseded",
] as const;
export type PassStatus = (typeof PASS_STATUSES)[number];

export const BLIND_STATUSES: PassStatus[] = ["reserved", "open"];
export const HELD_STATUSES: PassStatus[] = ["reserved", "open", "rework", "comparing"];
/** The passes that count toward the task as it stands. */
export const STANDING_STATUSES: PassStatus[] = ["submitted", "rework", "comparing"];

export const LEAD_ACTIONS = ["release", "reassign", "escalate", "reopen", "archive"] as const;
export type LeadAction = (typeof LEAD_ACTIONS)[number];
