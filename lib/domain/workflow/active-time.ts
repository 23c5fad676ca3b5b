import type { FlowPass } from "./flow";

/** The workspace reports once a minute while a person is busy, so a longer silence is a break. */
const LONGEST_PAUSE_MS = 120_000;
/** Keeps a sender with a wild clock from overflowing the column. */
const LONGEST_PASS_MS = 7 * 24 * 3_600_000;

/** The time that a batch of edits took by the sender's own clock, breaks left out. */
export function spanOf(times: number[]): number {
  const sorted = times.toSorted((a, b) => a - b);
  return sorted
    .slice(1)
    .reduce((sum, time, index) => sum + Math.min(time - sorted[index]!, LONGEST_PAUSE_MS), 0);
}

/**
 * A sign of the owner at work. `span` credits work done offline, but never for more than the time that has gone by.
 * A pass from before time was measured stays unmeasured.
 */
export function clock({ time }: FlowPass, now: number, span = 0): void {
  if (!time) return;
  const silence = time.at === null ? 0 : Math.max(0, now - time.at);
  const worked = time.at === null ? span : Math.min(silence, Math.max(LONGEST_PAUSE_MS, span));
  time.ms = Math.min(time.ms + Math.round(worked), LONGEST_PASS_MS);
  time.at = now;
}
