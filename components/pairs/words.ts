import type { PairKind, PairStatus } from "@/lib/domain/pairs/terms";

export const KINDS: Record<PairKind, { name: string; meaning: string }> = {
  better: { name: "Better action", meaning: "Given by a person, on a step that is not +1" },
  spatial: { name: "Spatial", meaning: "The nearest element that the run never uses" },
  temporal: { name: "Temporal", meaning: "An element that the run uses at another step" },
  spatiotemporal: { name: "Spatiotemporal", meaning: "A nearby element that the run uses at another step" },
};

export const STATUSES: Record<PairStatus, string> = {
  proposed: "Waiting",
  accepted: "Accepted",
  rejected: "Rejected",
};
