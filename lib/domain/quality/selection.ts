import type { Queue } from "./facts";

export const QUALITY_FILTER_KEYS = ["from", "to", "person", "policy", "rubric"] as const;

export interface QualityFilter {
  /** Days in UTC, both included. */
  from?: string;
  to?: string;
  person?: string;
  policy?: string;
  rubric?: number;
}

export const PERSON_MEASURES = [
  "disagreement",
  "leniency",
  "time",
  "bulk",
  "quick",
  "approval",
  "rework",
  "concession",
  "audit",
] as const;
export type PersonMeasure = (typeof PERSON_MEASURES)[number];

export const FIRST_ERROR_ASPECTS = ["same", "whether", "where", "near"] as const;
export type FirstErrorAspect = (typeof FIRST_ERROR_ASPECTS)[number];

export const GOLD_UNITS = ["tasks", "cells", "labels"] as const;
export type GoldUnit = (typeof GOLD_UNITS)[number];

export const SUBJECTS = [
  "answers",
  "firstError",
  ...PERSON_MEASURES,
  "gold",
  "gate",
  "wait",
  "approved",
  "queue",
] as const;
export type Subject = (typeof SUBJECTS)[number];

/** That a task is behind one of these says nothing of its labels. */
export const UNREVEALING: Subject[] = ["time", "quick", "approved", "queue"];

/** Names one figure of the page, so that what it counted can be listed. */
export interface Selection {
  of: Subject;
  field?: string;
  /** False leaves out the steps on which either label was inherited. */
  inherited?: boolean;
  /** A cell of the confusion matrix, as positions on the field's scale; `either` takes its mirror too. */
  first?: number;
  second?: number;
  either?: boolean;
  /** The person measured, or the two of a pair. */
  who?: string;
  partner?: string;
  /** People whose pairs are left out, with commas between. */
  without?: string;
  /** One period of a chart. */
  since?: string;
  until?: string;
  aspect?: FirstErrorAspect;
  unit?: GoldUnit;
  threshold?: number;
  tolerance?: number;
  concessions?: boolean;
  queue?: Queue;
}
