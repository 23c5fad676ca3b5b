export const SCOPES = ["tuning", "held-back", "unlabelled"] as const;
export type JudgeScope = (typeof SCOPES)[number];

export const RUN_STATUSES = ["running", "paused", "done", "cancelled"] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const MOST_SAMPLES = 16;

/** Why one judgment has no answer. These words are stored as its `failure`. */
export const FAILURES = {
  malformed: "The reply was not in the form that was asked for.",
  refused: "The model refused.",
  "cut-off": "The reply was cut off.",
  "step-count": "The reply had the wrong number of steps.",
  rejected: "The endpoint rejected the request, which may be too long for the model.",
  "retried-out": "The endpoint failed or timed out on every try.",
  "probe-failed": "A probe got no answer.",
} as const;
export type FailureCause = keyof typeof FAILURES;

export const describeFailure = (cause: FailureCause, detail?: string): string =>
  detail ? `${FAILURES[cause]} ${detail}` : FAILURES[cause];
