import type { Origin } from "./cell";

export type Label = 1 | 0 | -1;
export const PROPAGATION_POLICIES = ["propagate", "first-error", "none"] as const;
export type PropagationPolicy = (typeof PROPAGATION_POLICIES)[number];

export const asLabel = (value: unknown): Label | null =>
  value === 1 || value === 0 || value === -1 ? value : null;

export interface StepMark {
  label: Label | null;
  independent?: boolean;
}

export interface ResolvedLabel {
  label: Label | null;
  /** `unasked` is a step after the first error, where the policy leaves those unlabelled. */
  origin: Exclude<Origin, "derived"> | "missing" | "unasked";
  /** The root error that this label is, comes from or recovers from. */
  root: number | null;
  /** The root that was open when the step began. */
  open: number | null;
}

type Outcome = Omit<ResolvedLabel, "open"> & { leaves: number | null };

function resolveStep({ label, independent }: StepMark, step: number, open: number | null): Outcome {
  if (label === -1) {
    if (open === null || independent) return { label, origin: "root", root: step, leaves: step };
    return { label, origin: "carried", root: open, leaves: open };
  }
  if (open === null)
    return { label, origin: label === null ? "missing" : "marked", root: null, leaves: null };
  if (label === null) return { label: -1, origin: "inherited", root: open, leaves: open };
  if (label === 1 && !independent) return { label, origin: "recovered", root: open, leaves: null };
  return { label, origin: "marked", root: null, leaves: open };
}

/** Turns what a person marked into a label for each step. No mark is ever changed. */
export function propagate(marks: StepMark[], policy: PropagationPolicy): ResolvedLabel[] {
  let open: number | null = null;
  return marks.map((mark, step) => {
    if (policy === "first-error" && open !== null)
      return { label: null, origin: "unasked", root: null, open };
    const { label, origin, root, leaves } = resolveStep(mark, step, open);
    const resolved = { label, origin, root, open };
    open = policy === "none" ? null : leaves;
    return resolved;
  });
}
