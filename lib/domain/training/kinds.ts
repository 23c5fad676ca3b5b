/** What a lead can mark a trusted task for. */
export const TRUSTED_USES = ["practice", "exam", "check"] as const;
/** The exercises that a person is told of. A check is hidden. */
export const OPEN_EXERCISES = ["practice", "exam", "pilot"] as const;
export const STANDINGS = ["active", "qualifying", "failed", "paused"] as const;
export const PILOT_STAGES = ["labeling", "differences", "ended"] as const;

export type TrustedUse = (typeof TRUSTED_USES)[number];
export type OpenExercise = (typeof OPEN_EXERCISES)[number];
export type ExerciseKind = OpenExercise | "check";
export type Standing = (typeof STANDINGS)[number];
export type PilotStage = (typeof PILOT_STAGES)[number];

export const openKind = (kind?: ExerciseKind | null): OpenExercise | undefined =>
  kind && kind !== "check" ? kind : undefined;
